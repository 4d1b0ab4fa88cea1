// PTX's floating-point instructions. The approximate ones become the library's functions, which
// stay within their error bounds.
// provides: hipify::ptx::real hipify::ptx::flushed hipify::ptx::ftz hipify::ptx::fabs hipify::ptx::fneg hipify::ptx::fminimum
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

// The hardware also flushes a result that only the coarser steps of subnormal numbers would round up
// to the least normal one. Twice the result shows that case.
template <class T, Rounding Mode> struct flushed {
  using Real = real<T, Mode>;

  template <class Scaled> static HIPIFY_DEVICE T checked(Scaled scaled) {
    const T least = bit_cast<T>(typename float_format<T>::Bits(1) << float_format<T>::fraction), result = ftz(scaled(1));
    return (::fabs)(result) == least && (::fabs)(scaled(2)) < 2 * least ? result * 0 : result;
  }

  static HIPIFY_DEVICE T from(double a) { return checked([=](T by) { return Real::from(by * a); }); }
  static HIPIFY_DEVICE T mul(T a, T b) { return checked([=](T by) { return Real::mul(by * ftz(a), ftz(b)); }); }
  static HIPIFY_DEVICE T divide(T a, T b) { return checked([=](T by) { return Real::divide(by * ftz(a), ftz(b)); }); }
  static HIPIFY_DEVICE T fused(T a, T b, T c) {
    return checked([=](T by) { return Real::fused(by * ftz(a), ftz(b), by * ftz(c)); });
  }
  static HIPIFY_DEVICE T add(T a, T b) { return ftz(Real::add(ftz(a), ftz(b))); }
  static HIPIFY_DEVICE T sub(T a, T b) { return add(a, -b); }
  static HIPIFY_DEVICE T rcp(T a) { return divide(1, a); }
  static HIPIFY_DEVICE T root(T a) { return Real::root(ftz(a)); }
};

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
