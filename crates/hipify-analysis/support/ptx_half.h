// PTX's arithmetic on 16-bit floating-point numbers, which it keeps in integer registers.
// provides: hipify::ptx::f16 hipify::ptx::bf16 hipify::ptx::halves
// requires: ptx_float
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_HALF)
#define HIPIFY_PTX_HALF

namespace hipify {

namespace ptx {
struct f16 { uint16_t bits; };
struct bf16 { uint16_t bits; };
}  // namespace ptx

template <> struct float_format<ptx::f16> { using Bits = uint16_t; static constexpr int fraction = 10; };
template <> struct float_format<ptx::bf16> { using Bits = uint16_t; static constexpr int fraction = 7; };

namespace ptx {

template <class T> HIPIFY_DEVICE T narrowed(float a) { return rounded<T, rn>::from(a); }
template <class T> HIPIFY_DEVICE float widened(T a);
template <> HIPIFY_DEVICE float widened(bf16 a) { return bit_cast<float>(uint32_t(a.bits) << 16); }

#if defined(HIPIFY_AMD) && defined(__FLT16_MAX__)
template <> HIPIFY_DEVICE float widened(f16 a) { return bit_cast<_Float16>(a); }
template <> HIPIFY_DEVICE f16 narrowed(float a) { return bit_cast<f16>(static_cast<_Float16>(a)); }
#else
template <> HIPIFY_DEVICE float widened(f16 a) {
  const uint32_t sign = uint32_t(a.bits >> 15) << 31, magnitude = uint32_t(a.bits & 0x7fff) << 13;
  if (magnitude >= 0x0f800000) return bit_cast<float>(sign | 0x70000000 | magnitude);
  return bit_cast<float>(sign | magnitude) * bit_cast<float>(0x77800000);
}
#endif

template <class T> HIPIFY_DEVICE T fused(T a, T b, T c) { return rounded<T, rn>::fused(widened(a), widened(b), widened(c)); }
#if defined(HIPIFY_AMD) && defined(__clang__)
template <> HIPIFY_DEVICE f16 fused(f16 a, f16 b, f16 c) {
  return bit_cast<f16>(__builtin_fmaf16(bit_cast<_Float16>(a), bit_cast<_Float16>(b), bit_cast<_Float16>(c)));
}
#endif

// `Count` numbers of type T in one register. Float has enough digits to round their sums and products again.
template <class T, int Count> struct halves {
  template <class Operation> static HIPIFY_DEVICE uint32_t each(uint32_t a, uint32_t b, uint32_t c, Operation operation) {
    uint32_t word = 0;
    for (int shift = 0; shift < 16 * Count; shift += 16) {
      word |= uint32_t(operation(T{uint16_t(a >> shift)}, T{uint16_t(b >> shift)}, T{uint16_t(c >> shift)}).bits) << shift;
    }
    return word;
  }

#define HIPIFY_IN_FLOAT(name, operation)                                                                   \
  static HIPIFY_DEVICE uint32_t(name)(uint32_t a, uint32_t b) {                                            \
    return each(a, b, 0, [](T x, T y, T) { return narrowed<T>(operation(widened(x), widened(y))); });      \
  }
#define HIPIFY_APPROXIMATE(name)                                                                           \
  static HIPIFY_DEVICE uint32_t(name)(uint32_t a) {                                                        \
    return each(a, 0, 0, [](T x, T, T) { return narrowed<T>((ptx::name<float>)(widened(x))); });           \
  }
  using Real = real<float, rn>;
  HIPIFY_IN_FLOAT(add, Real::add)
  HIPIFY_IN_FLOAT(sub, Real::sub)
  HIPIFY_IN_FLOAT(mul, Real::mul)
  HIPIFY_IN_FLOAT(minimum, fminimum)
  HIPIFY_IN_FLOAT(maximum, fmaximum)
  HIPIFY_APPROXIMATE(ex2)
  HIPIFY_APPROXIMATE(tanh)
#undef HIPIFY_IN_FLOAT
#undef HIPIFY_APPROXIMATE

  static HIPIFY_DEVICE uint32_t fused(uint32_t a, uint32_t b, uint32_t c) {
    return each(a, b, c, [](T x, T y, T z) { return ptx::fused(x, y, z); });
  }
  static HIPIFY_DEVICE float to_float(uint32_t a) { return widened(T{uint16_t(a)}); }
  static HIPIFY_DEVICE uint32_t from(float a) { return narrowed<T>(a).bits; }
  static HIPIFY_DEVICE uint32_t from(float high, float low) { return from(high) << 16 | from(low); }
};

}  // namespace ptx
}  // namespace hipify

#endif
