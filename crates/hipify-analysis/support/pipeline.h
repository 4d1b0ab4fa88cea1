// The pipeline primitives, as copies that have ended before anyone waits for them.
// provides: __pipeline_memcpy_async __pipeline_commit __pipeline_wait_prior
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PIPELINE)
#define HIPIFY_PIPELINE

#ifdef HIPIFY_AMD
HIPIFY_FALLBACK HIPIFY_DEVICE void(__pipeline_memcpy_async)(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), bytes - zeros);
  __builtin_memset(static_cast<char*>(to) + bytes - zeros, 0, zeros);
}
HIPIFY_FALLBACK HIPIFY_DEVICE void(__pipeline_commit)() {}
HIPIFY_FALLBACK HIPIFY_DEVICE void(__pipeline_wait_prior)(size_t) {}
#else
#include <cuda_pipeline_primitives.h>
#endif

#endif
