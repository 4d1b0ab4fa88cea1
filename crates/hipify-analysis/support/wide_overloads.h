// CUDA's overloads of device functions for types that HIP's leave out.
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_WIDE_OVERLOADS)
#define HIPIFY_WIDE_OVERLOADS

// As in CUDA, each element is added atomically, and the vector as a whole is not.
#define HIPIFY_VECTOR_ADD(name)                                                                                     \
  HIPIFY_FALLBACK HIPIFY_DEVICE float2(name)(float2* address, float2 value) {                                       \
    float* const first = reinterpret_cast<float*>(address);                                                         \
    return make_float2((name)(first, value.x), (name)(first + 1, value.y));                                         \
  }                                                                                                                 \
  HIPIFY_FALLBACK HIPIFY_DEVICE float4(name)(float4* address, float4 value) {                                       \
    float* const first = reinterpret_cast<float*>(address);                                                         \
    return make_float4((name)(first, value.x), (name)(first + 1, value.y), (name)(first + 2, value.z),              \
                       (name)(first + 3, value.w));                                                                 \
  }
HIPIFY_VECTOR_ADD(atomicAdd)
HIPIFY_VECTOR_ADD(atomicAdd_system)
#undef HIPIFY_VECTOR_ADD

#define HIPIFY_SIGNED_BITS(name)                                                                                    \
  HIPIFY_FALLBACK HIPIFY_DEVICE long long(name)(long long* address, long long value) {                              \
    return (name)(reinterpret_cast<unsigned long long*>(address), static_cast<unsigned long long>(value));          \
  }
HIPIFY_SIGNED_BITS(atomicAnd)
HIPIFY_SIGNED_BITS(atomicAnd_system)
HIPIFY_SIGNED_BITS(atomicOr)
HIPIFY_SIGNED_BITS(atomicOr_system)
HIPIFY_SIGNED_BITS(atomicXor)
HIPIFY_SIGNED_BITS(atomicXor_system)
#undef HIPIFY_SIGNED_BITS

HIPIFY_FALLBACK HIPIFY_DEVICE void(sincos)(float angle, float* sine, float* cosine) { sincosf(angle, sine, cosine); }
HIPIFY_FALLBACK HIPIFY_DEVICE void(sincospi)(float turns, float* sine, float* cosine) { sincospif(turns, sine, cosine); }

#endif
