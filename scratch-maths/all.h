// What the other pieces share.
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__CUDACC__)) && !defined(HIPIFY_BASE)
#define HIPIFY_BASE

#include <stddef.h>
#include <stdint.h>

#include <type_traits>

// HIP's NVIDIA back end has all of CUDA's functions already.
#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_AMD
#endif

#define HIPIFY_DEVICE __device__ __forceinline__
#define HIPIFY_ANYWHERE __host__ __device__ __forceinline__

// A template loses to a plain function with the same parameters, and does not redefine it. So a
// fallback gives way to a ROCm release that has the function, and to the project's own version.
// Its name stands in parentheses, which keeps the project's macros from expanding there.
#define HIPIFY_FALLBACK template <class = void>

// Code for an AMD GPU's own instructions.
#if defined(HIPIFY_AMD) && defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__) && !defined(__SPIRV__)
#define HIPIFY_AMD_DEVICE
#endif

// Gives NVIDIA's back end a `hipify::` name for one of CUDA's intrinsics.
#define HIPIFY_FORWARD(name) \
  template <class... T> HIPIFY_ANYWHERE auto name(T... operands) -> decltype(__##name(operands...)) { return __##name(operands...); }

namespace hipify {

// Keeps a parameter out of template argument deduction.
template <class T> struct same { using type = T; };

template <class To, class From> HIPIFY_ANYWHERE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes differ");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// The position of the highest bit that is set, or -1.
HIPIFY_ANYWHERE int top_bit(uint64_t bits) {
#if defined(__CUDA_ARCH__) && !defined(HIPIFY_AMD)
  return 63 - __clzll(bits);
#else
  return bits ? 63 - __builtin_clzll(bits) : -1;
#endif
}

template <class T> HIPIFY_ANYWHERE T clamped(T value, T low, T high) {
  return value < low ? low : value > high ? high : value;
}

}  // namespace hipify

#endif
// Floating-point operations in any rounding direction: worked out in integers, then rounded once.
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_EXACT_FLOAT)
#define HIPIFY_EXACT_FLOAT

#include <math.h>

// Opens a function whose operations must not fuse with their neighbours.
#ifdef __clang__
#define HIPIFY_NO_CONTRACTION _Pragma("clang fp contract(off)")
#else
#define HIPIFY_NO_CONTRACTION
#endif

namespace hipify {

// To nearest even, down, up and towards zero.
enum Rounding { rn, rd, ru, rz };

template <class T> struct float_format;
template <> struct float_format<float> { using Bits = uint32_t; static constexpr int fraction = 23; };
template <> struct float_format<double> { using Bits = uint64_t; static constexpr int fraction = 52; };

// digits * 2^exponent. Where digits were dropped, the last one kept is odd, so rounding still sees them.
struct Exact {
  __extension__ typedef unsigned __int128 Digits;
  bool negative;
  int exponent;
  Digits digits;

  static HIPIFY_ANYWHERE Exact of(double value) {
    const uint64_t bits = bit_cast<uint64_t>(value), one = 1ull << 52;
    const int biased = bits >> 52 & 0x7ff;
    return {bits >> 63 != 0, (biased ? biased : 1) - 1075, (bits & (one - 1)) | (biased ? one : 0)};
  }

  HIPIFY_ANYWHERE int top() const { return digits >> 64 ? 64 + top_bit(digits >> 64) : top_bit(digits); }

  HIPIFY_ANYWHERE Exact with_exponent(int wanted) const {
    const int dropped = wanted - exponent;
    if (digits == 0 || dropped >= 128) return {negative, wanted, digits != 0};
    if (dropped <= 0) return {negative, wanted, digits << -dropped};
    return {negative, wanted, digits >> dropped | (digits << (128 - dropped) != 0)};
  }

  HIPIFY_ANYWHERE Exact with_top(int bit) const { return with_exponent(exponent + top() - bit); }

  HIPIFY_ANYWHERE Exact times(Exact other) const {
    return {negative != other.negative, exponent + other.exponent, digits * other.digits};
  }

  HIPIFY_ANYWHERE Exact plus(Exact other, Rounding mode) const {
    if (digits != 0 && other.digits == 0) return *this;
    if (digits == 0 && other.digits != 0) return other;
    const int mine = exponent + top(), theirs = other.exponent + other.top();
    const int common = (mine > theirs ? mine : theirs) - 125;
    const Digits a = with_exponent(common).digits, b = other.with_exponent(common).digits;
    if (negative == other.negative) return {negative, common, a + b};
    return {a == b ? mode == rd : negative == (a > b), common, a > b ? a - b : b - a};
  }

  HIPIFY_ANYWHERE Exact over(Exact other) const {
    const Exact a = with_top(60), b = other.with_top(60);
    const uint64_t divisor = b.digits;
    uint64_t rest = a.digits, quotient = 0;
    for (int bit = 0; bit < 60; ++bit) {
      quotient = quotient << 1 | (rest >= divisor);
      rest = (rest >= divisor ? rest - divisor : rest) << 1;
    }
    return {negative != other.negative, a.exponent - b.exponent - 59, quotient | (rest != 0)};
  }

  HIPIFY_ANYWHERE Exact root() const {
    const Exact square = with_exponent((exponent + top() - 118) & ~1);
    uint64_t found = 0;
    for (uint64_t bit = 1ull << 60; bit != 0; bit >>= 1) {
      found |= Digits(found | bit) * (found | bit) <= square.digits ? bit : 0;
    }
    return {false, square.exponent / 2, found | (Digits(found) * found != square.digits)};
  }

  // The magnitude in units of 2^unit.
  HIPIFY_ANYWHERE Digits units(int unit, Rounding mode) const {
    const Digits quarters = with_exponent(unit - 2).digits;
    const bool away = mode == (negative ? rd : ru);
    return (quarters + (mode == rn ? 1 + (quarters >> 2 & 1) : away ? 3 : 0)) >> 2;
  }
};

HIPIFY_ANYWHERE bool is_finite(double value) { return (bit_cast<uint64_t>(value) >> 52 & 0x7ff) != 0x7ff; }

// Operands come as double, which holds every narrower format exactly.
template <class T, Rounding Mode> struct rounded {
  using Bits = typename float_format<T>::Bits;
  static constexpr int fraction = float_format<T>::fraction, sign = 8 * sizeof(T) - 1;
  static constexpr int bias = (1 << (sign - fraction - 1)) - 1;
  static constexpr uint64_t infinity = (2ull * bias + 1) << fraction;

  static HIPIFY_ANYWHERE T with_sign(bool negative, uint64_t magnitude) {
    return hipify::bit_cast<T>(static_cast<Bits>(uint64_t(negative) << sign | magnitude));
  }

  static HIPIFY_ANYWHERE T from(Exact value) {
    if (value.digits == 0) return with_sign(value.negative, 0);
    const int scale = clamped(value.exponent + value.top(), 1 - bias, bias + 1);
    const bool may_overflow = Mode == rn || Mode == (value.negative ? rd : ru);
    if (scale > bias) return with_sign(value.negative, infinity - !may_overflow);
    // The leading digit, and any carry, add to the exponent field.
    return with_sign(value.negative, (uint64_t(scale + bias - 1) << fraction) + value.units(scale - fraction, Mode));
  }

  static HIPIFY_ANYWHERE T from(double value) {
    if (is_finite(value)) return from(Exact::of(value));
    return value != value ? with_sign(false, (1ull << sign) - 1) : with_sign(value < 0, infinity);
  }

  template <class Integer, class = typename std::enable_if<std::is_integral<Integer>::value>::type>
  static HIPIFY_ANYWHERE T from(Integer value) {
    const uint64_t bits = value;
    const bool negative = std::is_signed<Integer>::value && bits >> 63;
    return from(Exact{negative, 0, negative ? 0 - bits : bits});
  }

  // Where an infinity, a NaN or a division by zero decides the result, nothing is rounded.
  static HIPIFY_ANYWHERE T add(double a, double b) {
    return is_finite(a) && is_finite(b) ? from(Exact::of(a).plus(Exact::of(b), Mode)) : from(a + b);
  }

  static HIPIFY_ANYWHERE T mul(double a, double b) {
    return is_finite(a) && is_finite(b) ? from(Exact::of(a).times(Exact::of(b))) : from(a * b);
  }

  static HIPIFY_ANYWHERE T fused(double a, double b, double c) {
    if (!is_finite(a) || !is_finite(b)) return from(a * b + c);
    return is_finite(c) ? from(Exact::of(a).times(Exact::of(b)).plus(Exact::of(c), Mode)) : from(c);
  }

  static HIPIFY_ANYWHERE T divide(double a, double b) {
    return is_finite(a) && is_finite(b) && b != 0 ? from(Exact::of(a).over(Exact::of(b))) : from(a / b);
  }

  static HIPIFY_ANYWHERE T root(double a) {
    return is_finite(a) && a > 0 ? from(Exact::of(a).root()) : a < 0 ? from(bit_cast<double>(~0ull)) : from(a);
  }
};

template <Rounding Mode, class Float> HIPIFY_ANYWHERE Float to_whole(Float value) {
  return Mode == rn ? ::rint(value) : Mode == rd ? ::floor(value) : Mode == ru ? ::ceil(value) : ::trunc(value);
}

// Saturates, as NVIDIA's conversions do. They turn a NaN into 0, or into the top bit alone where
// either side has 64 bits.
template <class Integer, Rounding Mode, class Float> HIPIFY_ANYWHERE Integer to_integer(Float value) {
  const int width = 8 * sizeof(Integer);
#ifdef HIPIFY_AMD_DEVICE
  // AMD's 32-bit instructions saturate too, and give 0 for a NaN. C++ leaves both cases undefined, so
  // the optimizer must see neither the operand nor the result.
  if (width == 32 && (sizeof(Float) == 4 || value == value)) {
    Float operand = to_whole<Mode>(value);
    __asm__("" : "+v"(operand));
    uint32_t result = static_cast<Integer>(operand);
    __asm__("" : "+v"(result));
    return static_cast<Integer>(result);
  }
#endif
  if (value != value) return static_cast<Integer>(width == 64 || sizeof(Float) == 8 ? 1ull << (width - 1) : 0);
  const Integer highest = ~0ull >> (64 - width + std::is_signed<Integer>::value), lowest = static_cast<Integer>(~highest);
  const Float whole = to_whole<Mode>(value);
  if (whole >= static_cast<Float>(highest)) return highest;
  return whole <= static_cast<Float>(lowest) ? lowest : static_cast<Integer>(whole);
}

template <class Float> HIPIFY_ANYWHERE Float unit_interval(Float value) { return value > 0 ? (value < 1 ? value : 1) : 0; }

// A NaN loses unless `nan_wins`, and +0 is greater than -0.
template <class Float> HIPIFY_ANYWHERE Float greater_of(Float a, Float b, bool nan_wins) {
  using Bits = typename float_format<Float>::Bits;
  if (a != a || b != b) return (a != a) == nan_wins ? a : b;
  return a == b ? bit_cast<Float>(bit_cast<Bits>(a) & bit_cast<Bits>(b)) : a > b ? a : b;
}

}  // namespace hipify

#endif
// Lets one template serve half and bfloat16. Each type joins once its header has been included.
// requires: exact_float
#if defined(HIPIFY_AMD) && !defined(HIPIFY_HALF_TYPES)
#define HIPIFY_HALF_TYPES

namespace hipify {

// Has `scalar` for a 16-bit type and `pair` for two of them; both name the scalar's own half_type.
template <class T> struct half_type {};

template <class Pair> HIPIFY_ANYWHERE typename half_type<Pair>::pair::type low(Pair pair) {
  return hipify::bit_cast<typename half_type<Pair>::pair::type>(static_cast<uint16_t>(hipify::bit_cast<uint32_t>(pair)));
}

template <class Pair> HIPIFY_ANYWHERE typename half_type<Pair>::pair::type high(Pair pair) {
  return hipify::bit_cast<typename half_type<Pair>::pair::type>(static_cast<uint16_t>(hipify::bit_cast<uint32_t>(pair) >> 16));
}

}  // namespace hipify

#endif

// Other headers of HIP's include the inner headers directly.
#if defined(HIPIFY_AMD) && !defined(HIPIFY_HALF) && \
    (defined(HIP_INCLUDE_HIP_HIP_FP16_H) || defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H))
#define HIPIFY_HALF

namespace hipify {

template <> struct float_format<__half> { using Bits = uint16_t; static constexpr int fraction = 10; };
template <> struct half_type<__half> {
  using scalar = half_type;
  using type = __half;
  static HIPIFY_ANYWHERE float widened(__half value) { return __half2float(value); }
  static HIPIFY_ANYWHERE __half narrowed(float value) { return __float2half(value); }
  static HIPIFY_DEVICE __half fused(__half a, __half b, __half c) { return __hfma(a, b, c); }
};
template <> struct half_type<__half2> { using pair = half_type<__half>; };

}  // namespace hipify

#endif

#if defined(HIPIFY_AMD) && !defined(HIPIFY_BFLOAT16) && \
    (defined(HIP_INCLUDE_HIP_HIP_BF16_H) || defined(_HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_))
#define HIPIFY_BFLOAT16

namespace hipify {

template <> struct float_format<__hip_bfloat16> { using Bits = uint16_t; static constexpr int fraction = 7; };
template <> struct half_type<__hip_bfloat16> {
  using scalar = half_type;
  using type = __hip_bfloat16;
  static HIPIFY_ANYWHERE float widened(type value) { return __bfloat162float(value); }
  static HIPIFY_ANYWHERE type narrowed(float value) { return __float2bfloat16(value); }
  // HIP's __hfma rounds twice. That only matters where the first rounding ends on a tie, which the
  // part that it dropped must then break.
  static HIPIFY_DEVICE type fused(type a, type b, type c) {
    const float sum = __builtin_fmaf(widened(a), widened(b), widened(c));
    uint32_t bits = bit_cast<uint32_t>(sum);
    if (__builtin_expect((bits & 0xffff) == 0x8000, 0)) {
      const double product = static_cast<double>(widened(a)) * widened(b), addend = widened(c);
      const double dropped = __builtin_fabs(product) > __builtin_fabs(addend) ? product - sum + addend : addend - sum + product;
      bits += (dropped * sum > 0) - (dropped * sum < 0);
    }
    return narrowed(bit_cast<float>(bits));
  }
};
template <> struct half_type<__hip_bfloat162> { using pair = half_type<__hip_bfloat16>; };

}  // namespace hipify

#endif
// The arithmetic on half and bfloat16, and on pairs of them, that HIP lacks for one type or both.
// provides: __hadd_rn __hadd_sat __hadd2_rn __hadd2_sat __hsub_rn __hsub_sat __hsub2_rn __hsub2_sat __hmul_rn
// provides: __hmul_sat __hmul2_rn __hmul2_sat __hfma_relu __hfma_sat __hfma2_relu __hfma2_sat __hmax2 __hmax_nan
// provides: __hmax2_nan __hmin2 __hmin_nan __hmin2_nan __heq2_mask __hne2_mask __hle2_mask __hge2_mask __hlt2_mask
// provides: __hgt2_mask __hequ2_mask __hneu2_mask __hleu2_mask __hgeu2_mask __hltu2_mask __hgtu2_mask __hequ2
// provides: __hneu2 __hleu2 __hgeu2 __hltu2 __hgtu2 __hcmadd
// provides: htanh h2tanh htanh_approx h2tanh_approx
// requires: half_types
#if defined(HIPIFY_AMD) && !defined(HIPIFY_HALF_MATH)
#define HIPIFY_HALF_MATH

namespace hipify {

HIPIFY_ANYWHERE float rectified(float value) { return value <= 0 ? 0 : value; }

}  // namespace hipify

// Float has enough digits that rounding its result again gives the correctly rounded one.
// `<>` keeps a pair away from HIP's form for one number, which mistreats a NaN or a zero.
#define HIPIFY_BINARY(name, pair_name, result)                                                         \
  template <class T, class Half = typename hipify::half_type<T>::scalar>                               \
  HIPIFY_ANYWHERE T(name)(T x, T y) {                                                                  \
    HIPIFY_NO_CONTRACTION                                                                              \
    const float a = Half::widened(x), b = Half::widened(y);                                            \
    return Half::narrowed(result);                                                                     \
  }                                                                                                    \
  template <class Pair, class = typename hipify::half_type<Pair>::pair, class = void>                  \
  HIPIFY_ANYWHERE Pair(pair_name)(Pair x, Pair y) {                                                    \
    return Pair((name<>)(hipify::low(x), hipify::low(y)), (name<>)(hipify::high(x), hipify::high(y))); \
  }
#define HIPIFY_ARITHMETIC(name, result)             \
  HIPIFY_BINARY(name##_rn, name##2_rn, result)      \
  HIPIFY_BINARY(name##_sat, name##2_sat, hipify::unit_interval(result))
HIPIFY_ARITHMETIC(__hadd, a + b)
HIPIFY_ARITHMETIC(__hsub, a - b)
HIPIFY_ARITHMETIC(__hmul, a * b)
HIPIFY_BINARY(hipify_hmax, __hmax2, hipify::greater_of(a, b, false))
HIPIFY_BINARY(hipify_hmin, __hmin2, -hipify::greater_of(-a, -b, false))
HIPIFY_BINARY(__hmax_nan, __hmax2_nan, hipify::greater_of(a, b, true))
HIPIFY_BINARY(__hmin_nan, __hmin2_nan, -hipify::greater_of(-a, -b, true))

#define HIPIFY_FUSED(name, pair_name, finish)                                           \
  template <class T, class Half = typename hipify::half_type<T>::scalar>                \
  HIPIFY_DEVICE T(name)(T a, T b, T c) {                                                \
    return Half::narrowed(hipify::finish(Half::widened(Half::fused(a, b, c))));         \
  }                                                                                     \
  template <class Pair, class = typename hipify::half_type<Pair>::pair, class = void>   \
  HIPIFY_DEVICE Pair(pair_name)(Pair a, Pair b, Pair c) {                               \
    return Pair((name<>)(hipify::low(a), hipify::low(b), hipify::low(c)),               \
                (name<>)(hipify::high(a), hipify::high(b), hipify::high(c)));           \
  }
HIPIFY_FUSED(__hfma_relu, __hfma2_relu, rectified)
HIPIFY_FUSED(__hfma_sat, __hfma2_sat, unit_interval)

#define HIPIFY_TANH(name, pair_name)                                                                    \
  template <class T, class Half = typename hipify::half_type<T>::scalar> HIPIFY_DEVICE T(name)(T a) {   \
    return Half::narrowed(tanhf(Half::widened(a)));                                                     \
  }                                                                                                     \
  template <class Pair, class = typename hipify::half_type<Pair>::pair> HIPIFY_DEVICE Pair(pair_name)(Pair a) { \
    return Pair((name)(hipify::low(a)), (name)(hipify::high(a)));                                       \
  }
HIPIFY_TANH(htanh, h2tanh)
HIPIFY_TANH(htanh_approx, h2tanh_approx)

// The complex number a * b + c.
template <class Pair, class Half = typename hipify::half_type<Pair>::pair>
HIPIFY_DEVICE Pair(__hcmadd)(Pair a, Pair b, Pair c) {
  using hipify::high;
  using hipify::low;
  const auto minus_imaginary = Half::narrowed(-Half::widened(high(a)));
  return Pair(Half::fused(minus_imaginary, high(b), Half::fused(low(a), low(b), low(c))),
              Half::fused(high(a), low(b), Half::fused(low(a), high(b), high(c))));
}

#define HIPIFY_MASK(name, test)                                                                  \
  template <class Pair, class Half = typename hipify::half_type<Pair>::pair>                     \
  HIPIFY_ANYWHERE unsigned(name##_mask)(Pair x, Pair y) {                                        \
    const auto holds = [](float a, float b) { return test; };                                    \
    return holds(Half::widened(hipify::low(x)), Half::widened(hipify::low(y))) * 0xffffu |       \
           holds(Half::widened(hipify::high(x)), Half::widened(hipify::high(y))) * 0xffff0000u;  \
  }
#define HIPIFY_UNORDERED(name, test)                                                             \
  HIPIFY_MASK(name, test)                                                                        \
  template <class Pair, class Half = typename hipify::half_type<Pair>::pair>                     \
  HIPIFY_ANYWHERE Pair(name)(Pair x, Pair y) {                                                   \
    const unsigned mask = (name##_mask)(x, y);                                                   \
    return Pair(Half::narrowed(mask & 1), Half::narrowed(mask >> 31));                           \
  }
HIPIFY_MASK(__heq2, a == b)
HIPIFY_MASK(__hne2, a < b || a > b)
HIPIFY_MASK(__hle2, a <= b)
HIPIFY_MASK(__hge2, a >= b)
HIPIFY_MASK(__hlt2, a < b)
HIPIFY_MASK(__hgt2, a > b)
HIPIFY_UNORDERED(__hequ2, !(a < b || a > b))
HIPIFY_UNORDERED(__hneu2, a != b)
HIPIFY_UNORDERED(__hleu2, !(a > b))
HIPIFY_UNORDERED(__hgeu2, !(a < b))
HIPIFY_UNORDERED(__hltu2, !(a >= b))
HIPIFY_UNORDERED(__hgtu2, !(a <= b))

#undef HIPIFY_BINARY
#undef HIPIFY_ARITHMETIC
#undef HIPIFY_FUSED
#undef HIPIFY_TANH
#undef HIPIFY_MASK
#undef HIPIFY_UNORDERED

#endif
// Comparisons and arithmetic on half and bfloat16 that HIP gets wrong for one type or both.
// provides: hipify::hisinf hipify::hisnan2 hipify::hne hipify::hne2 hipify::hgt2 hipify::hbne2 hipify::hbequ2
// provides: hipify::hbneu2 hipify::hbleu2 hipify::hbgeu2 hipify::hbltu2 hipify::hbgtu2 hipify::hmax hipify::hmin
// provides: hipify::hmax_nan hipify::hmin_nan hipify::hadd_sat hipify::hsub_sat hipify::hmul_sat hipify::hfma_sat
// provides: hipify::hadd2_sat hipify::hsub2_sat hipify::hmul2_sat hipify::hfma2_sat hipify::hfma hipify::hfma2
// requires: half_math
#if defined(HIPIFY_BASE) && !defined(HIPIFY_CALL_HALF_MATH)
#define HIPIFY_CALL_HALF_MATH

namespace hipify {

#ifndef HIPIFY_AMD
HIPIFY_FORWARD(hisinf) HIPIFY_FORWARD(hisnan2) HIPIFY_FORWARD(hne) HIPIFY_FORWARD(hne2) HIPIFY_FORWARD(hgt2)
HIPIFY_FORWARD(hbne2) HIPIFY_FORWARD(hbequ2) HIPIFY_FORWARD(hbneu2) HIPIFY_FORWARD(hbleu2) HIPIFY_FORWARD(hbgeu2)
HIPIFY_FORWARD(hbltu2) HIPIFY_FORWARD(hbgtu2) HIPIFY_FORWARD(hmax) HIPIFY_FORWARD(hmin) HIPIFY_FORWARD(hmax_nan)
HIPIFY_FORWARD(hmin_nan) HIPIFY_FORWARD(hadd_sat) HIPIFY_FORWARD(hsub_sat) HIPIFY_FORWARD(hmul_sat)
HIPIFY_FORWARD(hfma_sat) HIPIFY_FORWARD(hadd2_sat) HIPIFY_FORWARD(hsub2_sat) HIPIFY_FORWARD(hmul2_sat)
HIPIFY_FORWARD(hfma2_sat) HIPIFY_FORWARD(hfma) HIPIFY_FORWARD(hfma2)
#else

// AMD's instructions pass over a NaN and order the zeros, as NVIDIA's do.
#ifdef HIPIFY_AMD_DEVICE
HIPIFY_ANYWHERE float greater_number(float a, float b) { return __builtin_fmaxf(a, b); }
HIPIFY_ANYWHERE float lesser_number(float a, float b) { return __builtin_fminf(a, b); }
#else
HIPIFY_ANYWHERE float greater_number(float a, float b) { return greater_of(a, b, false); }
HIPIFY_ANYWHERE float lesser_number(float a, float b) { return -greater_of(-a, -b, false); }
#endif

template <class Pair> HIPIFY_ANYWHERE Pair ones_where(unsigned mask) {
  using Half = typename half_type<Pair>::pair;
  return Pair(Half::narrowed(mask & 1), Half::narrowed(mask >> 31));
}

// These are overloads, not templates, so that operands convert as they do in CUDA. A template argument
// picks the support header's form of a function over HIP's.
#define HIPIFY_ON_FLOATS(T, Result, name, result)                           \
  HIPIFY_ANYWHERE Result name(T x, T y) {                                   \
    const float a = half_type<T>::widened(x), b = half_type<T>::widened(y); \
    return result;                                                          \
  }
#define HIPIFY_SUPPLIED(T, name)                                     \
  HIPIFY_ANYWHERE T name(T a, T b) { return (::__##name<T>)(a, b); }
#define HIPIFY_BOTH_HOLD(Pair, test)                                                                \
  HIPIFY_ANYWHERE bool hb##test(Pair a, Pair b) { return (::__h##test##_mask<Pair>)(a, b) == ~0u; }
#define HIPIFY_HALF_CALLS(T, Pair)                                                                    \
  HIPIFY_ANYWHERE int hisinf(T a) {                                                                   \
    const float value = half_type<T>::widened(a);                                                     \
    return __builtin_isinf(value) ? (value < 0 ? -1 : 1) : 0;                                         \
  }                                                                                                   \
  HIPIFY_ON_FLOATS(T, bool, hne, a < b || a > b)                                                      \
  HIPIFY_ON_FLOATS(T, T, hmax, half_type<T>::narrowed(greater_number(a, b)))                          \
  HIPIFY_ON_FLOATS(T, T, hmin, half_type<T>::narrowed(lesser_number(a, b)))                           \
  HIPIFY_ANYWHERE Pair hisnan2(Pair a) { return ones_where<Pair>((::__hneu2_mask<Pair>)(a, a)); }     \
  HIPIFY_ANYWHERE Pair hne2(Pair a, Pair b) { return ones_where<Pair>((::__hne2_mask<Pair>)(a, b)); } \
  HIPIFY_ANYWHERE Pair hgt2(Pair a, Pair b) { return ones_where<Pair>((::__hgt2_mask<Pair>)(a, b)); } \
  HIPIFY_BOTH_HOLD(Pair, ne2) HIPIFY_BOTH_HOLD(Pair, equ2) HIPIFY_BOTH_HOLD(Pair, neu2)               \
  HIPIFY_BOTH_HOLD(Pair, leu2) HIPIFY_BOTH_HOLD(Pair, geu2) HIPIFY_BOTH_HOLD(Pair, ltu2)              \
  HIPIFY_BOTH_HOLD(Pair, gtu2) HIPIFY_SUPPLIED(T, hmax_nan) HIPIFY_SUPPLIED(T, hmin_nan)              \
  HIPIFY_SUPPLIED(T, hadd_sat) HIPIFY_SUPPLIED(T, hsub_sat) HIPIFY_SUPPLIED(T, hmul_sat)              \
  HIPIFY_SUPPLIED(Pair, hadd2_sat) HIPIFY_SUPPLIED(Pair, hsub2_sat) HIPIFY_SUPPLIED(Pair, hmul2_sat)  \
  HIPIFY_DEVICE T hfma(T a, T b, T c) { return half_type<T>::fused(a, b, c); }                        \
  HIPIFY_DEVICE T hfma_sat(T a, T b, T c) { return (::__hfma_sat<T>)(a, b, c); }                      \
  HIPIFY_DEVICE Pair hfma2_sat(Pair a, Pair b, Pair c) { return (::__hfma2_sat<Pair>)(a, b, c); }

#endif

}  // namespace hipify

#endif

#if defined(HIPIFY_HALF) && !defined(HIPIFY_CALL_HALF)
#define HIPIFY_CALL_HALF

namespace hipify {
HIPIFY_HALF_CALLS(__half, __half2)
HIPIFY_DEVICE __half2 hfma2(__half2 a, __half2 b, __half2 c) { return __hfma2(a, b, c); }
}  // namespace hipify

#endif

#if defined(HIPIFY_BFLOAT16) && !defined(HIPIFY_CALL_BFLOAT16)
#define HIPIFY_CALL_BFLOAT16

namespace hipify {
HIPIFY_HALF_CALLS(__hip_bfloat16, __hip_bfloat162)
HIPIFY_DEVICE __hip_bfloat162 hfma2(__hip_bfloat162 a, __hip_bfloat162 b, __hip_bfloat162 c) {
  return __hip_bfloat162(hfma(a.x, b.x, c.x), hfma(a.y, b.y, c.y));
}
}  // namespace hipify

#endif
// Conversions of half and bfloat16 that round and saturate as their names say. HIP's are plain casts.
// provides: hipify::half2short_rn hipify::half2short_rd hipify::half2short_ru hipify::half2short_rz
// provides: hipify::half2ushort_rn hipify::half2ushort_rd hipify::half2ushort_ru hipify::half2ushort_rz
// provides: hipify::half2int_rn hipify::half2int_rd hipify::half2int_ru hipify::half2int_rz hipify::half2uint_rn
// provides: hipify::half2uint_rd hipify::half2uint_ru hipify::half2uint_rz hipify::half2ll_rn hipify::half2ll_rd
// provides: hipify::half2ll_ru hipify::half2ll_rz hipify::half2ull_rn hipify::half2ull_rd hipify::half2ull_ru
// provides: hipify::half2ull_rz hipify::short2half_rn hipify::short2half_rd hipify::short2half_ru
// provides: hipify::short2half_rz hipify::ushort2half_rn hipify::ushort2half_rd hipify::ushort2half_ru
// provides: hipify::ushort2half_rz hipify::int2half_rn hipify::int2half_rd hipify::int2half_ru hipify::int2half_rz
// provides: hipify::uint2half_rn hipify::uint2half_rd hipify::uint2half_ru hipify::uint2half_rz hipify::ll2half_rn
// provides: hipify::ll2half_rd hipify::ll2half_ru hipify::ll2half_rz hipify::ull2half_rn hipify::ull2half_rd
// provides: hipify::ull2half_ru hipify::ull2half_rz hipify::float2half_rn hipify::float2half_rd hipify::float2half_ru
// provides: hipify::float2half_rz hipify::double2bfloat16
// requires: half_types
#if defined(HIPIFY_BASE) && !defined(HIPIFY_CALL_HALF_CONVERSIONS) && (defined(HIPIFY_HALF) || defined(__CUDA_FP16_H__))
#define HIPIFY_CALL_HALF_CONVERSIONS

#ifndef HIPIFY_AMD
#define HIPIFY_FLOAT(name, T, mode) HIPIFY_FORWARD(float2half_##mode)
#define HIPIFY_INTEGER(name, T, mode) HIPIFY_FORWARD(half2##name##_##mode) HIPIFY_FORWARD(name##2half_##mode)
#else

// Only HIP's host forms ignore the direction.
#ifdef HIPIFY_AMD_DEVICE
#define HIPIFY_FLOAT(name, T, mode) \
  HIPIFY_ANYWHERE __half float2half_##mode(T value) { return __float2half_##mode(value); }
#else
#define HIPIFY_FLOAT(name, T, mode) \
  HIPIFY_ANYWHERE __half float2half_##mode(T value) { return rounded<__half, mode>::from(value); }
#endif

// An integer that a float must round is far beyond the greatest half.
#define HIPIFY_INTEGER(name, T, mode)                                                                          \
  HIPIFY_ANYWHERE T half2##name##_##mode(__half value) { return to_integer<T, mode>(__half2float(value)); }    \
  HIPIFY_ANYWHERE __half name##2half_##mode(T value) { return float2half_##mode(static_cast<float>(value)); }
#endif
#define HIPIFY_MODES(define, name, T) define(name, T, rn) define(name, T, rd) define(name, T, ru) define(name, T, rz)

namespace hipify {
HIPIFY_MODES(HIPIFY_FLOAT, float, float)
HIPIFY_MODES(HIPIFY_INTEGER, short, short)
HIPIFY_MODES(HIPIFY_INTEGER, ushort, unsigned short)
HIPIFY_MODES(HIPIFY_INTEGER, int, int)
HIPIFY_MODES(HIPIFY_INTEGER, uint, unsigned)
HIPIFY_MODES(HIPIFY_INTEGER, ll, long long)
HIPIFY_MODES(HIPIFY_INTEGER, ull, unsigned long long)
}  // namespace hipify

#undef HIPIFY_FLOAT
#undef HIPIFY_INTEGER
#undef HIPIFY_MODES

#endif

#if defined(HIPIFY_BASE) && !defined(HIPIFY_CALL_BFLOAT16_CONVERSIONS) && (defined(HIPIFY_BFLOAT16) || defined(__CUDA_BF16_H__))
#define HIPIFY_CALL_BFLOAT16_CONVERSIONS

namespace hipify {
#ifdef HIPIFY_AMD
// HIP's rounds to float first.
HIPIFY_ANYWHERE __hip_bfloat16 double2bfloat16(double value) { return rounded<__hip_bfloat16, rn>::from(value); }
#else
inline __host__ __device__ __nv_bfloat16 double2bfloat16(double value) { return __double2bfloat16(value); }
#endif
}  // namespace hipify

#endif
// Intrinsics whose HIP forms differ at the edges. Its conversions are casts, which are undefined where CUDA's saturate.
// provides: hipify::float2int_rn hipify::float2int_rd hipify::float2int_ru hipify::float2int_rz hipify::float2uint_rn
// provides: hipify::float2uint_rd hipify::float2uint_ru hipify::float2uint_rz hipify::float2ll_rn hipify::float2ll_rd
// provides: hipify::float2ll_ru hipify::float2ll_rz hipify::float2ull_rn hipify::float2ull_rd hipify::float2ull_ru
// provides: hipify::float2ull_rz hipify::double2int_rn hipify::double2int_rd hipify::double2int_ru
// provides: hipify::double2int_rz hipify::double2uint_rn hipify::double2uint_rd hipify::double2uint_ru
// provides: hipify::double2uint_rz hipify::double2ll_rn hipify::double2ll_rd hipify::double2ll_ru
// provides: hipify::double2ll_rz hipify::double2ull_rn hipify::double2ull_rd hipify::double2ull_ru
// provides: hipify::double2ull_rz hipify::saturatef hipify::sad hipify::umul24 hipify::fns
// requires: exact_float
#if defined(HIPIFY_BASE) && !defined(HIPIFY_CALL_INTRINSICS)
#define HIPIFY_CALL_INTRINSICS

#ifdef HIPIFY_AMD
#define HIPIFY_ON_AMD(amd, nvidia) amd
#else
#define HIPIFY_ON_AMD(amd, nvidia) nvidia
#endif

#define HIPIFY_TO(Float, name, T, mode)                                              \
  HIPIFY_DEVICE T Float##2##name##_##mode(Float value) {                             \
    return HIPIFY_ON_AMD((to_integer<T, mode>), __##Float##2##name##_##mode)(value); \
  }
#define HIPIFY_MODES(Float, name, T) \
  HIPIFY_TO(Float, name, T, rn) HIPIFY_TO(Float, name, T, rd) HIPIFY_TO(Float, name, T, ru) HIPIFY_TO(Float, name, T, rz)
#define HIPIFY_INTEGER(name, T) HIPIFY_MODES(float, name, T) HIPIFY_MODES(double, name, T)

namespace hipify {

HIPIFY_INTEGER(int, int)
HIPIFY_INTEGER(uint, unsigned)
HIPIFY_INTEGER(ll, long long)
HIPIFY_INTEGER(ull, unsigned long long)

// HIP's keeps a NaN.
HIPIFY_DEVICE float saturatef(float value) { return HIPIFY_ON_AMD(unit_interval, __saturatef)(value); }

// HIP's subtracts as int, which may overflow.
HIPIFY_DEVICE unsigned sad(int a, int b, unsigned sum) {
  return HIPIFY_ON_AMD(__usad(a ^ 0x80000000u, b ^ 0x80000000u, sum), __sad(a, b, sum));
}

// HIP's return int.
HIPIFY_DEVICE unsigned umul24(unsigned a, unsigned b) { return __umul24(a, b); }
// A template, since older releases lack __fns.
template <class Mask> HIPIFY_DEVICE unsigned fns(Mask mask, unsigned base, int offset) { return __fns(mask, base, offset); }

}  // namespace hipify

#undef HIPIFY_ON_AMD
#undef HIPIFY_TO
#undef HIPIFY_MODES
#undef HIPIFY_INTEGER

#endif
// Arithmetic that is rounded once, as CUDA promises. HIP's forms are plain operators, which the compiler
// fuses with their neighbours, and approximate roots.
// provides: hipify::fadd_rn hipify::fsub_rn hipify::fmul_rn hipify::fsqrt_rn hipify::frsqrt_rn
// provides: hipify::dadd_rn hipify::dsub_rn hipify::dmul_rn
#if defined(__HIPCC__) && !defined(HIPIFY_CALL_ROUNDING)
#define HIPIFY_CALL_ROUNDING

#if defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_UNFUSED(name, type, op) \
  __device__ inline type name(type a, type b) { return __##name(a, b); }
#else
#define HIPIFY_UNFUSED(name, type, op)          \
  __device__ inline type name(type a, type b) { \
    _Pragma("clang fp contract(off)") return a op b; \
  }
#endif

namespace hipify {
HIPIFY_UNFUSED(fadd_rn, float, +)
HIPIFY_UNFUSED(fsub_rn, float, -)
HIPIFY_UNFUSED(fmul_rn, float, *)
HIPIFY_UNFUSED(dadd_rn, double, +)
HIPIFY_UNFUSED(dsub_rn, double, -)
HIPIFY_UNFUSED(dmul_rn, double, *)

// A double has over twice a float's digits, so rounding its root again gives the float's exact one.
__device__ inline float fsqrt_rn(float a) { return static_cast<float>(__builtin_sqrt(static_cast<double>(a))); }
// No float's inverse root lies so close to a tie that a double's two roundings cross it.
__device__ inline float frsqrt_rn(float a) { return static_cast<float>(1 / __builtin_sqrt(static_cast<double>(a))); }
}  // namespace hipify

#undef HIPIFY_UNFUSED
#endif
// Complex magnitudes and quotients. HIP's square their operands, and so overflow or vanish where CUDA's
// do not. These are C, as cuComplex.h is.
// provides: hipify_cabsf hipify_cabs hipify_cdivf hipify_cdiv
#if !defined(HIPIFY_CALL_COMPLEX) && (defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__))
#define HIPIFY_CALL_COMPLEX

#include <hip/hip_vector_types.h>
#include <math.h>

#if defined(__HIPCC__) || defined(__CUDACC__)
#define HIPIFY_INLINE static inline __host__ __device__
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
// Bessel functions of any order. On the device, HIP's recur upwards from orders 0 and 1 whatever the operands.
// provides: hipify::jn hipify::jnf hipify::yn hipify::ynf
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
// The functions that CUDA has for host code too, and HIP only for the device.
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_HOST_MATH)
#define HIPIFY_HOST_MATH

#include <math.h>

namespace hipify {
namespace host {

// The digits beyond a double's take up the error of the steps in between.
using Wide = long double;
constexpr Wide pi = 3.14159265358979323846264338327950288L, root_of_2 = 1.41421356237309504880168872420969808L;

inline Wide sine(Wide half_turns) {
  const Wide angle = remainderl(half_turns, 2), mirrored = fabsl(angle) > 0.5 ? copysignl(1, angle) - angle : angle;
  return mirrored == 0 ? copysignl(0, half_turns) : sinl(pi * mirrored);
}

inline Wide cosine(Wide half_turns) { return sinl(pi * (0.5 - fabsl(remainderl(half_turns, 2)))); }

// Before erfc underflows, its continued fraction takes over.
inline Wide scaled_erfc(Wide x) {
  if (!(x > 8)) return expl(x * x) * erfcl(x);
  Wide fraction = x;
  for (int k = 24; k > 0; --k) fraction = x + k / (2 * fraction);
  return 1 / (sqrtl(pi) * fraction);
}

// The x at which erf is `value` and erfc is `rest`, by Newton's method on the one that has more digits.
inline Wide inverse_erf(Wide value, Wide rest) {
  if (rest == 0) return INFINITY;
  const bool is_tail = rest < 0.5;
  Wide x = is_tail ? sqrtl(-logl(rest)) : value;
  for (int step = 0; step < 8; ++step) {
    const Wide scaled = scaled_erfc(x);
    x += sqrtl(pi) / 2 * (is_tail ? (logl(scaled) - x * x - logl(rest)) * scaled : (value - erfl(x)) * expl(x * x));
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
  HIPIFY_FALLBACK __host__ float(name##f)(float x) { return static_cast<float>((name<>)(static_cast<double>(x))); } \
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
