// What the other pieces share.
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__CUDACC__)) && !defined(HIPIFY_BASE)
#define HIPIFY_BASE

#include <stddef.h>
#include <stdint.h>

#include <type_traits>

// HIP's NVIDIA back end has all of CUDA's functions already.
#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_AMD
#endif

// Without optimisation, each inlined call keeps its own stack slots, and an unrolled kernel outgrows its frame.
#if defined(HIPIFY_AMD) && !defined(__OPTIMIZE__)
#define HIPIFY_DEVICE __device__ inline
#define HIPIFY_ANYWHERE __host__ __device__ inline
#else
#define HIPIFY_DEVICE __device__ __forceinline__
#define HIPIFY_ANYWHERE __host__ __device__ __forceinline__
#endif

// A template loses to a plain function with the same parameters, and does not redefine it. So a
// fallback gives way to a ROCm release that has the function, and to the project's own version.
// Its name stands in parentheses, which keeps the project's macros from expanding there.
#define HIPIFY_FALLBACK template <class = void>

// Marks a parameter that some lanes may leave unset, as those do that only receive a shuffled value.
// Clang otherwise takes that for impossible, and drops the `if` around the assignment. In a member
// function it applies the mark to the parameter before, so there the next parameter is marked too.
#if defined(HIPIFY_AMD) && defined(__clang__)
#define HIPIFY_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPIFY_MAYBE_UNSET
#endif

// Code for an AMD GPU's own instructions.
#if defined(HIPIFY_AMD) && defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__) && !defined(__SPIRV__)
#define HIPIFY_AMD_DEVICE
#endif

// Gives NVIDIA's back end a `hipify::` name for one of CUDA's intrinsics.
#define HIPIFY_FORWARD(name) \
  template <class... T> HIPIFY_ANYWHERE auto name(T... operands) -> decltype(__##name(operands...)) { return __##name(operands...); }

namespace hipify {

// Keeps a parameter out of template argument deduction.
template <class T> struct same { using type = T; };

template <class To, class From> HIPIFY_ANYWHERE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes differ");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// The position of the highest bit that is set, or -1.
HIPIFY_ANYWHERE int top_bit(uint64_t bits) {
#if defined(__CUDA_ARCH__) && !defined(HIPIFY_AMD)
  return 63 - __clzll(bits);
#else
  return bits ? 63 - __builtin_clzll(bits) : -1;
#endif
}

template <class T> HIPIFY_ANYWHERE T clamped(T value, T low, T high) {
  return value < low ? low : value > high ? high : value;
}

}  // namespace hipify

#endif
