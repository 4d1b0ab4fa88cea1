#pragma once
#define HIP_INCLUDE_HIP_HIP_FP16_H

#include "small_float.h"

using __half = model::SmallFloat<10>;
using __half2 = model::Pair<__half>;

inline float __half2float(__half value) { return value.widened(); }
inline __half __float2half(float value) { return __half::nearest(value); }
inline __half __hfma(__half a, __half b, __half c) { return __half::nearest(fmal(a.widened(), b.widened(), c.widened())); }
inline __half2 __hfma2(__half2 a, __half2 b, __half2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
inline __half __float2half_rn(float value) { return __half::nearest(value); }
#define MODEL_TO_HALF(name, T) inline __half __##name##2half_rn(T value) { return __half::nearest(value); }
MODEL_TO_HALF(short, short)
MODEL_TO_HALF(ushort, unsigned short)
MODEL_TO_HALF(int, int)
MODEL_TO_HALF(uint, unsigned)
MODEL_TO_HALF(ll, long long)
MODEL_TO_HALF(ull, unsigned long long)

// HIP's keeps a NaN, and must not serve the support header's form for pairs.
inline __half __hadd_sat(__half a, __half b) {
  const float sum = a.widened() + b.widened();
  return __half::nearest(sum < 0 ? 0 : sum > 1 ? 1 : sum);
}
