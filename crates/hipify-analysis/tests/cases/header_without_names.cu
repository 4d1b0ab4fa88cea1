// file: sum.cuh
__device__ inline int next(int v) { return __shfl_down(v, 1); }
// file: check.h
#include <cuda_runtime.h>
inline bool ok() { return cudaGetLastError() == cudaSuccess; }
// file: main.cu
#include "check.h"
#include "sum.cuh"
__global__ void kernel(int* v) { *v = next(*v); }
