#pragma once
#define HIP_INCLUDE_HIP_HIP_BF16_H

#include "small_float.h"

using __hip_bfloat16 = model::SmallFloat<7>;
using __hip_bfloat162 = model::Pair<__hip_bfloat16>;

inline float __bfloat162float(__hip_bfloat16 value) { return value.widened(); }
inline __hip_bfloat16 __float2bfloat16(float value) { return __hip_bfloat16::nearest(value); }
