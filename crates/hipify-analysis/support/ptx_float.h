// PTX's floating-point instructions. The approximate ones become the library's functions, which
// stay within their error bounds.
// provides: hipify::ptx::real hipify::ptx::ftz hipify::ptx::fabs hipify::ptx::fneg hipify::ptx::fminimum
// provides: hipify::ptx::fmaximum hipify::ptx::ex2 hipify::ptx::lg2 hipify::ptx::sin hipify::ptx::cos hipify::ptx::tanh
// provides: hipify::ptx::rsqrt hipify::to_integer hipify::to_whole hipify::unit_interval
// requires: ptx_registers exact_float
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_FLOAT)
#define HIPIFY_PTX_FLOAT

namespace hipify {
namespace ptx {

template <class T, Rounding Mode> struct basic_real : rounded<T, Mode> {};

template <class T> struct basic_real<T, rn> {
  template <class From> static HIPIFY_DEVICE T from(From a) { return static_cast<T>(a); }
  static HIPIFY_DEVICE T add(T a, T b) { HIPIFY_NO_CONTRACTION return a + b; }
  static HIPIFY_DEVICE T mul(T a, T b) { HIPIFY_NO_CONTRACTION return a * b; }
  static HIPIFY_DEVICE T fused(T a, T b, T c) { return ::fma(a, b, c); }
  static HIPIFY_DEVICE T divide(T a, T b) { return a / b; }
  static HIPIFY_DEVICE T root(T a) { return ::sqrt(a); }
};

template <class T, Rounding Mode> struct real : basic_real<T, Mode> {
  static HIPIFY_DEVICE T sub(T a, T b) { return real::add(a, -b); }
  static HIPIFY_DEVICE T rcp(T a) { return real::divide(1, a); }
};

// Flushes a subnormal number to a zero of its sign.
template <class T> HIPIFY_DEVICE T ftz(T a) {
  using Bits = typename float_format<T>::Bits;
  const Bits bits = bit_cast<Bits>(a), sign = Bits(1) << (8 * sizeof(T) - 1);
  return (bits & ~sign) >> float_format<T>::fraction ? a : bit_cast<T>(bits & sign);
}

template <class T> HIPIFY_DEVICE T fneg(T a) { return -a; }
template <class T> HIPIFY_DEVICE T fmaximum(T a, T b) { return greater_of(a, b, false); }
template <class T> HIPIFY_DEVICE T fminimum(T a, T b) { return -greater_of(-a, -b, false); }
template <class T> HIPIFY_DEVICE T(fabs)(T a) { return (::fabs)(a); }
template <class T> HIPIFY_DEVICE T ex2(T a) { return ::exp2(a); }
template <class T> HIPIFY_DEVICE T lg2(T a) { return (::log2)(a); }
template <class T> HIPIFY_DEVICE T(sin)(T a) { return (::sin)(a); }
template <class T> HIPIFY_DEVICE T(cos)(T a) { return (::cos)(a); }
template <class T> HIPIFY_DEVICE T(tanh)(T a) { return (::tanh)(a); }
template <class T> HIPIFY_DEVICE T(rsqrt)(T a) { return 1 / ::sqrt(a); }

}  // namespace ptx
}  // namespace hipify

#endif
