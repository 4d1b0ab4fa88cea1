// Atomics of block scope, for which those of device scope serve, and the two of system scope that HIP lacks.
// provides: atomicAdd_block atomicSub_block atomicExch_block atomicMin_block atomicMax_block atomicCAS_block
// provides: atomicInc_block atomicDec_block atomicAnd_block atomicOr_block atomicXor_block
// provides: atomicInc_system atomicDec_system
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_SCOPED_ATOMICS)
#define HIPIFY_SCOPED_ATOMICS

#define HIPIFY_BLOCK_SCOPE(name) \
  template <class T, class... Values> HIPIFY_DEVICE T(name##_block)(T* address, Values... values) { \
    return name(address, static_cast<T>(values)...);                                                \
  }
HIPIFY_BLOCK_SCOPE(atomicAdd)
HIPIFY_BLOCK_SCOPE(atomicSub)
HIPIFY_BLOCK_SCOPE(atomicExch)
HIPIFY_BLOCK_SCOPE(atomicMin)
HIPIFY_BLOCK_SCOPE(atomicMax)
HIPIFY_BLOCK_SCOPE(atomicCAS)
HIPIFY_BLOCK_SCOPE(atomicInc)
HIPIFY_BLOCK_SCOPE(atomicDec)
HIPIFY_BLOCK_SCOPE(atomicAnd)
HIPIFY_BLOCK_SCOPE(atomicOr)
HIPIFY_BLOCK_SCOPE(atomicXor)
#undef HIPIFY_BLOCK_SCOPE

#define HIPIFY_SYSTEM_SCOPE(name, next)                                                          \
  template <class T> HIPIFY_DEVICE T(name)(T* address, typename hipify::same<T>::type limit) {   \
    for (T old = 0;;) {                                                                          \
      const T found = atomicCAS_system(address, old, next);                                      \
      if (found == old) return old;                                                              \
      old = found;                                                                               \
    }                                                                                            \
  }
HIPIFY_SYSTEM_SCOPE(atomicInc_system, old >= limit ? 0 : old + 1)
HIPIFY_SYSTEM_SCOPE(atomicDec_system, old == 0 || old > limit ? limit : old - 1)
#undef HIPIFY_SYSTEM_SCOPE

#endif
