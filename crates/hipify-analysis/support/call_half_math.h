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
