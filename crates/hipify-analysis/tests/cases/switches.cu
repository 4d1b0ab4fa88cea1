#include <cuda_runtime.h>
#if __CUDACC_VER_MAJOR__ >= 11
#define HAS_ASYNC_COPY
#endif
__device__ void wait() {
#ifdef HAS_ASYNC_COPY
  asm volatile("cp.async.wait_all;");
#else
  __syncthreads();
#endif
}
__device__ void multiply() {
#if __CUDA_ARCH__ >= 800
  asm volatile("wgmma.fence.sync.aligned;");
#else
  NOT_AVAILABLE();
#endif
}
