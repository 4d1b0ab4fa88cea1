// Which memory a pointer points into.
// provides: __isShared __isLocal
// requires: base
#if defined(HIPIFY_AMD) && defined(__clang__) && !defined(HIPIFY_ADDRESS_SPACES)
#define HIPIFY_ADDRESS_SPACES

#define HIPIFY_SPACE_TEST(name, builtin)                                       \
  HIPIFY_FALLBACK HIPIFY_DEVICE unsigned(name)(const void* pointer) {          \
    return builtin((const __attribute__((address_space(0))) void*)pointer);    \
  }
HIPIFY_SPACE_TEST(__isShared, __builtin_amdgcn_is_shared)
HIPIFY_SPACE_TEST(__isLocal, __builtin_amdgcn_is_private)
#undef HIPIFY_SPACE_TEST

#endif
