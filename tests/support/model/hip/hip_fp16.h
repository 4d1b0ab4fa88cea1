#pragma once
#define HIP_INCLUDE_HIP_HIP_FP16_H

#include "small_float.h"

using __half = model::SmallFloat<10>;
using __half2 = model::Pair<__half>;

inline float __half2float(__half value) { return value.widened(); }
inline __half __float2half(float value) { return __half::nearest(value); }
inline __half __hfma(__half a, __half b, __half c) { return __half::nearest(fmal(a.widened(), b.widened(), c.widened())); }
