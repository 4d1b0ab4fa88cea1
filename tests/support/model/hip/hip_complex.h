#pragma once

#include "hip_vector_types.h"

using hipFloatComplex = float2;
using hipDoubleComplex = double2;

inline hipFloatComplex make_hipFloatComplex(float x, float y) { return {x, y}; }
inline hipDoubleComplex make_hipDoubleComplex(double x, double y) { return {x, y}; }
