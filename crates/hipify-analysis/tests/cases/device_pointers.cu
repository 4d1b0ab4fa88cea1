// file: buffer.h
#include <cuda.h>
typedef CUdeviceptr Address;
struct Buffer { Address start; size_t size; };
struct Host { float* data; };
// file: main.cu
#include <map>
#include "buffer.h"
#define LOCAL(type, name, value) type name = value
CUdeviceptr base;
CUdeviceptr end(const Buffer& buffer) { return buffer.start + buffer.size; }
CUdeviceptr found(std::map<int, Buffer>& all) { return all.find(1)->second.start + 4; }
CUdeviceptr element(CUdeviceptr* all, int n) { return *(all + n) + 1; }
CUdeviceptr aligned(CUdeviceptr p) { return (p + 255) & ~255ull; }
void pack(char* out, size_t n) { *reinterpret_cast<CUdeviceptr*>(out) = n; }
float shadowed(float* base) { return *(base + 1); }
float by_macro(float* p) { LOCAL(float*, base, p); return *(base + 1); }
float other(Host host) { return *(host.data + 1); }
