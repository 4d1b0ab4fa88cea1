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
