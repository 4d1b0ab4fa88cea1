// Arithmetic that rounds down, up or towards zero.
// provides: __fadd_rd __fadd_ru __fadd_rz __fsub_rd __fsub_ru __fsub_rz __fmul_rd __fmul_ru __fmul_rz __fdiv_rd
// provides: __fdiv_ru __fdiv_rz __frcp_rd __frcp_ru __frcp_rz __fsqrt_rd __fsqrt_ru __fsqrt_rz __dadd_rd __dadd_ru
// provides: __dadd_rz __dsub_rd __dsub_ru __dsub_rz __dmul_rd __dmul_ru __dmul_rz __ddiv_rd __ddiv_ru __ddiv_rz
// provides: __drcp_rd __drcp_ru __drcp_rz __dsqrt_rd __dsqrt_ru __dsqrt_rz __fmaf_rd __fmaf_ru __fmaf_rz __fma_rd
// provides: __fma_ru __fma_rz __fmaf_ieee_rd __fmaf_ieee_ru __fmaf_ieee_rz __fmaf_ieee_rn
// requires: exact_float
#if defined(HIPIFY_AMD) && !defined(HIPIFY_DIRECTED_ROUNDING)
#define HIPIFY_DIRECTED_ROUNDING

#define HIPIFY_ROUNDED(T, name, parameters, call)                                              \
  HIPIFY_FALLBACK HIPIFY_DEVICE T(name##_rd) parameters { return hipify::rounded<T, hipify::rd>::call; } \
  HIPIFY_FALLBACK HIPIFY_DEVICE T(name##_ru) parameters { return hipify::rounded<T, hipify::ru>::call; } \
  HIPIFY_FALLBACK HIPIFY_DEVICE T(name##_rz) parameters { return hipify::rounded<T, hipify::rz>::call; }
#define HIPIFY_ARITHMETIC(T, prefix)                      \
  HIPIFY_ROUNDED(T, prefix##add, (T a, T b), add(a, b))   \
  HIPIFY_ROUNDED(T, prefix##sub, (T a, T b), add(a, -b))  \
  HIPIFY_ROUNDED(T, prefix##mul, (T a, T b), mul(a, b))   \
  HIPIFY_ROUNDED(T, prefix##div, (T a, T b), divide(a, b)) \
  HIPIFY_ROUNDED(T, prefix##rcp, (T a), divide(1, a))     \
  HIPIFY_ROUNDED(T, prefix##sqrt, (T a), root(a))
HIPIFY_ARITHMETIC(float, __f)
HIPIFY_ARITHMETIC(double, __d)
HIPIFY_ROUNDED(float, __fmaf, (float a, float b, float c), fused(a, b, c))
HIPIFY_ROUNDED(float, __fmaf_ieee, (float a, float b, float c), fused(a, b, c))
HIPIFY_ROUNDED(double, __fma, (double a, double b, double c), fused(a, b, c))
#undef HIPIFY_ROUNDED
#undef HIPIFY_ARITHMETIC

HIPIFY_FALLBACK HIPIFY_DEVICE float(__fmaf_ieee_rn)(float a, float b, float c) { return __builtin_fmaf(a, b, c); }

#endif
