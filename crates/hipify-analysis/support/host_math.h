// The functions that CUDA has for host code too, and HIP only for the device.
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_HOST_MATH)
#define HIPIFY_HOST_MATH

#include <math.h>

namespace hipify {
namespace host {

// The digits beyond a double's take up the error of the steps in between.
using Wide = long double;
constexpr Wide half_turn = 3.14159265358979323846264338327950288L;
constexpr Wide root_of_2 = 1.41421356237309504880168872420969808L;

inline Wide sine(Wide half_turns) {
  const Wide angle = remainderl(half_turns, 2), mirrored = fabsl(angle) > 0.5 ? copysignl(1, angle) - angle : angle;
  return mirrored == 0 ? copysignl(0, half_turns) : sinl(half_turn * mirrored);
}

inline Wide cosine(Wide half_turns) { return sinl(half_turn * (0.5 - fabsl(remainderl(half_turns, 2)))); }

// Before erfc underflows, its continued fraction takes over.
inline Wide scaled_erfc(Wide x) {
  if (!(x > 8)) return expl(x * x) * erfcl(x);
  Wide fraction = x;
  for (int k = 24; k > 0; --k) fraction = x + k / (2 * fraction);
  return 1 / (sqrtl(half_turn) * fraction);
}

// The x at which erf is `value` and erfc is `rest`, by Newton's method on the one that has more digits.
inline Wide inverse_erf(Wide value, Wide rest) {
  if (rest == 0) return INFINITY;
  const bool is_tail = rest < 0.5;
  Wide x = is_tail ? sqrtl(-logl(rest)) : value;
  for (int step = 0; step < 8; ++step) {
    const Wide scaled = scaled_erfc(x);
    const Wide error = is_tail ? (logl(scaled) - x * x - logl(rest)) * scaled : (value - erfl(x)) * expl(x * x);
    x += sqrtl(half_turn) / 2 * error;
  }
  return x;
}

inline Wide inverse_erfc(Wide rest) { return rest > 1 ? -inverse_erf(rest - 1, 2 - rest) : inverse_erf(1 - rest, rest); }

template <class T> using IfFloat = typename std::enable_if<std::is_same<T, float>::value, T>::type;

}  // namespace host
}  // namespace hipify

#define HIPIFY_ON_HOST(name, result)                                                         \
  HIPIFY_FALLBACK __host__ double(name)(double operand) {                                    \
    const hipify::host::Wide x = operand;                                                    \
    return static_cast<double>(result);                                                      \
  }                                                                                          \
  HIPIFY_FALLBACK __host__ float(name##f)(float x) {                                        \
    return static_cast<float>((name<>)(static_cast<double>(x)));                             \
  }                                                                                          \
  template <class T> __host__ hipify::host::IfFloat<T>(name)(T x) { return (name##f<>)(x); }
HIPIFY_ON_HOST(rsqrt, 1 / sqrtl(x))
HIPIFY_ON_HOST(rcbrt, 1 / cbrtl(x))
HIPIFY_ON_HOST(sinpi, hipify::host::sine(x))
HIPIFY_ON_HOST(cospi, hipify::host::cosine(x))
HIPIFY_ON_HOST(erfcx, hipify::host::scaled_erfc(x))
HIPIFY_ON_HOST(erfinv, copysignl(hipify::host::inverse_erf(fabsl(x), 1 - fabsl(x)), x))
HIPIFY_ON_HOST(erfcinv, hipify::host::inverse_erfc(x))
HIPIFY_ON_HOST(normcdf, erfcl(-x / hipify::host::root_of_2) / 2)
HIPIFY_ON_HOST(normcdfinv, 0 - hipify::host::root_of_2 * hipify::host::inverse_erfc(2 * x))
#undef HIPIFY_ON_HOST

#define HIPIFY_SINE_AND_COSINE(name, T)                                \
  HIPIFY_FALLBACK __host__ void(name)(T x, T* sine, T* cosine) {       \
    *sine = static_cast<T>(hipify::host::sine(x));                     \
    *cosine = static_cast<T>(hipify::host::cosine(x));                 \
  }
HIPIFY_SINE_AND_COSINE(sincospi, double)
HIPIFY_SINE_AND_COSINE(sincospi, float)
HIPIFY_SINE_AND_COSINE(sincospif, float)
#undef HIPIFY_SINE_AND_COSINE

#endif
