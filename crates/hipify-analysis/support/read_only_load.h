// __ldg for the types that HIP's overloads leave out, such as ushort4 and bfloat16.
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_READ_ONLY_LOAD)
#define HIPIFY_READ_ONLY_LOAD

template <class T, class... None> HIPIFY_DEVICE T(__ldg)(const T* address, None...) { return *address; }

#endif
