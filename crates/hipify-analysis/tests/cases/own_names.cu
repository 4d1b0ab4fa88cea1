#include <cuda_bf16.h>
#include <cuda_runtime.h>
template <class A, class B, class C> void run();
template void run<int, __nv_bfloat16, int>();
namespace pool { void cudaFree(void*); void drop(void* p) { cudaFree(p); } }
void drop(void* p) { cudaFree(p); }
int count() { int cudaMalloc = 1; { return cudaMalloc; } }
void grow(void** p) { cudaMalloc(p, 4); }
