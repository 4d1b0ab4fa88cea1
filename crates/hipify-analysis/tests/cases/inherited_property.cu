#include <cuda_runtime.h>
struct Gpu : cudaDeviceProp { int id; };
int lanes(const Gpu& gpu) { return gpu.warpSize; }
