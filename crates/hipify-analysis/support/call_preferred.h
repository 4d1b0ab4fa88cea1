// Breaks the tie between a function of the project's and HIP's with the same parameters, in the project's favour.
// provides: HIPIFY_PREFERRED
#ifndef HIPIFY_PREFERRED
#if defined(__clang__) && defined(__HIP_PLATFORM_AMD__)
#define HIPIFY_PREFERRED __attribute__((enable_if(true, "")))
#else
#define HIPIFY_PREFERRED
#endif
#endif
