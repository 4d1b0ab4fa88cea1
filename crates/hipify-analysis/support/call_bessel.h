// Bessel functions of any order. On the device, HIP's recur upwards from orders 0 and 1 whatever the operands.
// provides: hipify::jn hipify::jnf hipify::yn hipify::ynf jn jnf yn ynf
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_CALL_BESSEL)
#define HIPIFY_CALL_BESSEL

#include <math.h>

namespace hipify {

#if !defined(HIPIFY_AMD) || (defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__))
using ::jn;
using ::jnf;
using ::yn;
using ::ynf;
#else

// Upwards, all digits are lost once the order passes x. The ratio of neighbouring orders is stable
// downwards, and soon forgets where it started.
__host__ __device__ inline double jn(int order, double x) {
  if (order < 0) return NAN;
  if (order < 2 || !(::fabs(x) < order)) return ::jn(order, x);
  double ratio = 0, over_first = 1;
  for (long long k = order + 16ll + static_cast<int>(8 * ::cbrt(1.0 * order)); k > 1; --k) {
    const double divisor = 2 * k - x * ratio;
    ratio = x / (divisor == 0 ? 1e-30 : divisor);
    if (k <= order) over_first *= ratio;
  }
  // Near a zero of j1, j0 has more digits.
  const double zeroth = ::j0(x), first = ::j1(x);
  return over_first * (::fabs(first) > ::fabs(zeroth) ? first : zeroth * x / (2 - x * ratio));
}

// After an overflow, HIP's subtracts one infinity from another.
__host__ __device__ inline double yn(int order, double x) {
  if (order < 0) return NAN;
  const double y = ::yn(order, x);
  return y != y && x >= 0 ? -INFINITY : y;
}

__host__ __device__ inline float jnf(int order, float x) { return static_cast<float>(jn(order, x)); }
__host__ __device__ inline float ynf(int order, float x) { return static_cast<float>(yn(order, x)); }

#endif

}  // namespace hipify

#endif
