#include <cuda_runtime.h>
#define COUNT __popc
#ifdef _WIN32
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
__device__ float centred(unsigned bits) { return COUNT(bits) - 16; }
__device__ unsigned total(unsigned bits) { return __popc(bits) + 1u; }
__device__ long deduced(unsigned bits) { auto count = __popc(bits); return count - 20; }
float larger() { return max(0.25f, 0.5f); }
