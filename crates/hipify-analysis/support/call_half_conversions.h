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
