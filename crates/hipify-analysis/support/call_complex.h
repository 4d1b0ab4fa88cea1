// Complex magnitudes and quotients. HIP's square their operands, and so overflow or vanish where CUDA's
// do not. These are C, as cuComplex.h is.
// provides: hipify_cabsf hipify_cabs hipify_cdivf hipify_cdiv
#if !defined(HIPIFY_CALL_COMPLEX) && (defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__))
#define HIPIFY_CALL_COMPLEX

#include <hip/hip_vector_types.h>
#include <math.h>

#if defined(__HIPCC__) || defined(__CUDACC__)
#define HIPIFY_INLINE inline __host__ __device__
#else
#define HIPIFY_INLINE static inline
#endif

// Smith's method: the fraction is reduced by the divisor's greater part.
#define HIPIFY_COMPLEX(T, f)                                                     \
  HIPIFY_INLINE T hipify_cabs##f(T##2 z) { return hypot##f(z.x, z.y); }          \
  HIPIFY_INLINE T##2 hipify_cdiv##f(T##2 a, T##2 b) {                            \
    const int is_flat = fabs##f(b.x) >= fabs##f(b.y);                            \
    const T slope = is_flat ? b.y / b.x : b.x / b.y;                             \
    const T x = is_flat ? 1 : slope, y = is_flat ? slope : 1;                    \
    const T divisor = b.x * x + b.y * y;                                         \
    T##2 quotient;                                                               \
    quotient.x = (a.x * x + a.y * y) / divisor;                                  \
    quotient.y = (a.y * x - a.x * y) / divisor;                                  \
    return quotient;                                                             \
  }
HIPIFY_COMPLEX(float, f)
HIPIFY_COMPLEX(double, )
#undef HIPIFY_COMPLEX
#undef HIPIFY_INLINE

#endif
