// The project's own macros and functions come before the support header and after it, and win.
#include <algorithm>
using namespace std;

template <class T> __device__ T __ldcs(const T* address) { return *address + 1; }
__device__ inline unsigned __vadd4(unsigned, unsigned) { return 4; }
struct Cell { int x; };
__host__ __device__ inline Cell min(Cell a, Cell) { return a; }

#define __trap() abort()
#define __dp4a(a, b, c) 0
#define max(a, b) ((a) > (b) ? (a) : (b))
#include "all.h"
#undef max

__device__ inline unsigned umin(unsigned, unsigned) { return 0; }
__device__ inline void __stcs(float*, float) {}

__global__ void kernel(int* out, unsigned limit) {
  static_assert(is_same<decltype(min(*out, limit)), unsigned>::value, "as in CUDA");
  static_assert(is_same<decltype(max(1.0f, 2.0f)), float>::value, "as in CUDA");
  __stcs(reinterpret_cast<float*>(out), 1);
  *out = __ldcs(out) + __vadd4(1, 2) + umin(1, 2) + hipify::shfl_sync(~0u, *out, 0) + min(Cell(), Cell()).x;
}

static_assert(is_same<decltype(::min(0.5f, 1.5f)), float>::value, "the host's min is not truncated");
static_assert(is_same<decltype(max(size_t(1), size_t(2))), size_t>::value, "nor ambiguous with std::max");
