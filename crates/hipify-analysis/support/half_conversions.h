// The conversions to and from half and bfloat16 that HIP lacks.
// provides: __bfloat162int_rn __bfloat162int_rd __bfloat162int_ru __bfloat162int_rz __bfloat162uint_rn
// provides: __bfloat162uint_rd __bfloat162uint_ru __bfloat162uint_rz __bfloat162short_rn __bfloat162short_rd
// provides: __bfloat162short_ru __bfloat162short_rz __bfloat162ushort_rn __bfloat162ushort_rd __bfloat162ushort_ru
// provides: __bfloat162ushort_rz __bfloat162ll_rn __bfloat162ll_rd __bfloat162ll_ru __bfloat162ll_rz
// provides: __bfloat162ull_rn __bfloat162ull_rd __bfloat162ull_ru __bfloat162ull_rz __int2bfloat16_rn
// provides: __int2bfloat16_rd __int2bfloat16_ru __int2bfloat16_rz __uint2bfloat16_rn __uint2bfloat16_rd
// provides: __uint2bfloat16_ru __uint2bfloat16_rz __short2bfloat16_rn __short2bfloat16_rd __short2bfloat16_ru
// provides: __short2bfloat16_rz __ushort2bfloat16_rn __ushort2bfloat16_rd __ushort2bfloat16_ru __ushort2bfloat16_rz
// provides: __ll2bfloat16_rn __ll2bfloat16_rd __ll2bfloat16_ru __ll2bfloat16_rz __ull2bfloat16_rn __ull2bfloat16_rd
// provides: __ull2bfloat16_ru __ull2bfloat16_rz __float2bfloat16_rn __float2bfloat16_rd __float2bfloat16_ru
// provides: __float2bfloat16_rz __bfloat162char_rz __bfloat162uchar_rz __float2bfloat162_rn __floats2bfloat162_rn
// provides: make_bfloat162 __half2char_rz __half2uchar_rz __double2half
// requires: half_types
#if defined(HIPIFY_HALF) && !defined(HIPIFY_HALF_CONVERSIONS)
#define HIPIFY_HALF_CONVERSIONS

HIPIFY_FALLBACK HIPIFY_ANYWHERE __half(__double2half)(double value) {
  return hipify::rounded<__half, hipify::rn>::from(value);
}
HIPIFY_FALLBACK HIPIFY_ANYWHERE signed char(__half2char_rz)(__half value) {
  return hipify::to_integer<signed char, hipify::rz>(__half2float(value));
}
HIPIFY_FALLBACK HIPIFY_ANYWHERE unsigned char(__half2uchar_rz)(__half value) {
  return hipify::to_integer<unsigned char, hipify::rz>(__half2float(value));
}

#endif

#if defined(HIPIFY_BFLOAT16) && !defined(HIPIFY_BFLOAT16_CONVERSIONS)
#define HIPIFY_BFLOAT16_CONVERSIONS

#define HIPIFY_TO(name, T, mode)                                                  \
  HIPIFY_FALLBACK HIPIFY_ANYWHERE T(__bfloat162##name##_##mode)(__hip_bfloat16 value) { \
    return hipify::to_integer<T, hipify::mode>(__bfloat162float(value));          \
  }
#define HIPIFY_FROM(name, T, mode)                                                     \
  HIPIFY_FALLBACK HIPIFY_ANYWHERE __hip_bfloat16(__##name##2bfloat16_##mode)(T value) { \
    return hipify::rounded<__hip_bfloat16, hipify::mode>::from(value);                 \
  }
#define HIPIFY_DIRECTED(convert, name, T) convert(name, T, rd) convert(name, T, ru) convert(name, T, rz)
#define HIPIFY_INTEGER(name, T) \
  HIPIFY_TO(name, T, rn) HIPIFY_FROM(name, T, rn) HIPIFY_DIRECTED(HIPIFY_TO, name, T) HIPIFY_DIRECTED(HIPIFY_FROM, name, T)
HIPIFY_INTEGER(short, short)
HIPIFY_INTEGER(ushort, unsigned short)
HIPIFY_INTEGER(int, int)
HIPIFY_INTEGER(uint, unsigned)
HIPIFY_INTEGER(ll, long long)
HIPIFY_INTEGER(ull, unsigned long long)
HIPIFY_TO(char, signed char, rz)
HIPIFY_TO(uchar, unsigned char, rz)
HIPIFY_DIRECTED(HIPIFY_FROM, float, float)
#undef HIPIFY_TO
#undef HIPIFY_FROM
#undef HIPIFY_DIRECTED
#undef HIPIFY_INTEGER

#if HIP_VERSION >= 70200000
// HIP's own rounds twice, through a float. The attribute makes this overload the better match.
HIPIFY_ANYWHERE __hip_bfloat16(__int2bfloat16_rn)(int value) __attribute__((enable_if(true, ""))) {
  return hipify::rounded<__hip_bfloat16, hipify::rn>::from(value);
}
#endif

HIPIFY_FALLBACK HIPIFY_ANYWHERE __hip_bfloat16(__float2bfloat16_rn)(float value) { return __float2bfloat16(value); }
HIPIFY_FALLBACK HIPIFY_ANYWHERE __hip_bfloat162(make_bfloat162)(__hip_bfloat16 x, __hip_bfloat16 y) {
  return __hip_bfloat162(x, y);
}
HIPIFY_FALLBACK HIPIFY_ANYWHERE __hip_bfloat162(__floats2bfloat162_rn)(float x, float y) {
  return __hip_bfloat162(__float2bfloat16(x), __float2bfloat16(y));
}
HIPIFY_FALLBACK HIPIFY_ANYWHERE __hip_bfloat162(__float2bfloat162_rn)(float value) {
  return (__floats2bfloat162_rn)(value, value);
}

#endif
