// Arithmetic that is rounded once, as CUDA promises. HIP's forms are plain operators, which the compiler
// fuses with their neighbours, and approximate roots.
// provides: hipify::fadd_rn hipify::fsub_rn hipify::fmul_rn hipify::fsqrt_rn hipify::frsqrt_rn
// provides: hipify::dadd_rn hipify::dsub_rn hipify::dmul_rn
#if defined(__HIPCC__) && !defined(HIPIFY_CALL_ROUNDING)
#define HIPIFY_CALL_ROUNDING

#if defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_UNFUSED(name, type, op) \
  __device__ inline type name(type a, type b) { return __##name(a, b); }
#else
#define HIPIFY_UNFUSED(name, type, op)          \
  __device__ inline type name(type a, type b) { \
    _Pragma("clang fp contract(off)") return a op b; \
  }
#endif

namespace hipify {
HIPIFY_UNFUSED(fadd_rn, float, +)
HIPIFY_UNFUSED(fsub_rn, float, -)
HIPIFY_UNFUSED(fmul_rn, float, *)
HIPIFY_UNFUSED(dadd_rn, double, +)
HIPIFY_UNFUSED(dsub_rn, double, -)
HIPIFY_UNFUSED(dmul_rn, double, *)

// A double has over twice a float's digits, so rounding its root again gives the float's exact one.
__device__ inline float fsqrt_rn(float a) { return static_cast<float>(__builtin_sqrt(static_cast<double>(a))); }
// No float's inverse root lies so close to a tie that a double's two roundings cross it.
__device__ inline float frsqrt_rn(float a) { return static_cast<float>(1 / __builtin_sqrt(static_cast<double>(a))); }
}  // namespace hipify

#undef HIPIFY_UNFUSED
#endif
