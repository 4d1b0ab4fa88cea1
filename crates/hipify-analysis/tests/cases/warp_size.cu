#include <cuda_runtime.h>
struct Options { int warpSize; };
int own(Options& options) { auto& same = options; return same.warpSize; }
int asked(const cudaDeviceProp* properties) { return properties->warpSize; }
__device__ int lane() { return threadIdx.x % warpSize; }
__device__ int local(int v) { const int warpSize = 4; return v % warpSize; }
__global__ void __launch_bounds__(Config::THREADS, Config::BLOCKS) kernel() {}
