// Lets one template serve half and bfloat16. Each type joins once its header has been included.
// requires: exact_float
// extends: half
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
  // Clang takes the result of HIP's conversion for a quiet NaN, although a signalling one stays so.
  static HIPIFY_ANYWHERE float widened(type value) { return bit_cast<float>(uint32_t{bit_cast<uint16_t>(value)} << 16); }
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
