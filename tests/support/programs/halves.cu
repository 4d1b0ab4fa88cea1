// Functions on half and bfloat16.
#include "halves.cuh"

#define FROM_BFLOAT16(f) CASE(f) { return bits(f(B(ha))); }
#define FROM_INTEGER(f) CASE(f) { return bits(f(in.la >> in.b % 64)); }
#define FROM_FLOAT(f) CASE(f) { return bits(f(in.fa)); }
FROM_BFLOAT16(__bfloat162int_rn) FROM_BFLOAT16(__bfloat162int_rd) FROM_BFLOAT16(__bfloat162int_ru)
FROM_BFLOAT16(__bfloat162int_rz) FROM_BFLOAT16(__bfloat162uint_rn) FROM_BFLOAT16(__bfloat162uint_rd)
FROM_BFLOAT16(__bfloat162uint_ru) FROM_BFLOAT16(__bfloat162uint_rz) FROM_BFLOAT16(__bfloat162short_rn)
FROM_BFLOAT16(__bfloat162short_rd) FROM_BFLOAT16(__bfloat162short_ru) FROM_BFLOAT16(__bfloat162short_rz)
FROM_BFLOAT16(__bfloat162ushort_rn) FROM_BFLOAT16(__bfloat162ushort_rd) FROM_BFLOAT16(__bfloat162ushort_ru)
FROM_BFLOAT16(__bfloat162ushort_rz) FROM_BFLOAT16(__bfloat162ll_rn) FROM_BFLOAT16(__bfloat162ll_rd)
FROM_BFLOAT16(__bfloat162ll_ru) FROM_BFLOAT16(__bfloat162ll_rz) FROM_BFLOAT16(__bfloat162ull_rn)
FROM_BFLOAT16(__bfloat162ull_rd) FROM_BFLOAT16(__bfloat162ull_ru) FROM_BFLOAT16(__bfloat162ull_rz)
FROM_BFLOAT16(__bfloat162char_rz) FROM_BFLOAT16(__bfloat162uchar_rz)
FROM_INTEGER(__int2bfloat16_rn) FROM_INTEGER(__int2bfloat16_rd) FROM_INTEGER(__int2bfloat16_ru)
FROM_INTEGER(__int2bfloat16_rz) FROM_INTEGER(__uint2bfloat16_rn) FROM_INTEGER(__uint2bfloat16_rd)
FROM_INTEGER(__uint2bfloat16_ru) FROM_INTEGER(__uint2bfloat16_rz) FROM_INTEGER(__short2bfloat16_rn)
FROM_INTEGER(__short2bfloat16_rd) FROM_INTEGER(__short2bfloat16_ru) FROM_INTEGER(__short2bfloat16_rz)
FROM_INTEGER(__ushort2bfloat16_rn) FROM_INTEGER(__ushort2bfloat16_rd) FROM_INTEGER(__ushort2bfloat16_ru)
FROM_INTEGER(__ushort2bfloat16_rz) FROM_INTEGER(__ll2bfloat16_rn) FROM_INTEGER(__ll2bfloat16_rd)
FROM_INTEGER(__ll2bfloat16_ru) FROM_INTEGER(__ll2bfloat16_rz) FROM_INTEGER(__ull2bfloat16_rn)
FROM_INTEGER(__ull2bfloat16_rd) FROM_INTEGER(__ull2bfloat16_ru) FROM_INTEGER(__ull2bfloat16_rz)
FROM_FLOAT(__float2bfloat16_rn) FROM_FLOAT(__float2bfloat16_rd) FROM_FLOAT(__float2bfloat16_ru)
FROM_FLOAT(__float2bfloat16_rz) FROM_FLOAT(__float2bfloat162_rn)
CASE(pair_of_floats) { return bits(__floats2bfloat162_rn(in.fa, in.fb)); }
CASE(pair_of_bfloat16) { return bits(make_bfloat162(B(ha), B(hb))); }
CASE(half_to_chars) { return both(__half2char_rz(H(ha)), __half2uchar_rz(H(ha))); }
CASE(double_to_half) { return bits(__double2half(in.da)); }

#define BINARY(f, Half, Bfloat16)                              \
  CASE(f##_half) { return bits(f(Half(ha), Half(hb))); }       \
  CASE(f##_bfloat16) { return bits(f(Bfloat16(ha), Bfloat16(hb))); }
#define TERNARY(f, Half, Bfloat16)                                   \
  CASE(f##_half) { return bits(f(Half(ha), Half(hb), Half(hc))); }   \
  CASE(f##_bfloat16) { return bits(f(Bfloat16(ha), Bfloat16(hb), Bfloat16(hc))); }
#define ONE_2(f) BINARY(f, H, B)
#define ONE_3(f) TERNARY(f, H, B)
#define PAIR_2(f) BINARY(f, H2, B2)
#define PAIR_3(f) TERNARY(f, H2, B2)
ONE_2(__hadd_rn) ONE_2(__hsub_rn) ONE_2(__hmul_rn) ONE_3(__hfma_relu) PAIR_2(__hadd2_rn) PAIR_2(__hsub2_rn)
PAIR_2(__hmul2_rn) PAIR_2(__hmax2) PAIR_2(__hmax2_nan) PAIR_2(__hmin2) PAIR_2(__hmin2_nan) PAIR_2(__heq2_mask)
PAIR_2(__hne2_mask) PAIR_2(__hle2_mask) PAIR_2(__hge2_mask) PAIR_2(__hlt2_mask) PAIR_2(__hgt2_mask) PAIR_2(__hequ2_mask)
PAIR_2(__hneu2_mask) PAIR_2(__hleu2_mask) PAIR_2(__hgeu2_mask) PAIR_2(__hltu2_mask) PAIR_2(__hgtu2_mask) PAIR_2(__hequ2)
PAIR_2(__hneu2) PAIR_2(__hleu2) PAIR_2(__hgeu2) PAIR_2(__hltu2) PAIR_2(__hgtu2) PAIR_3(__hfma2_relu) PAIR_3(__hcmadd)

CASE(tanh_of_pairs) { return both(bits(h2tanh(H2(ha))), bits(h2tanh(B2(ha)))); }
// The approximation is exact at zero and where it saturates.
CASE(approximate_tanh) { return bits(h2tanh_approx(as<__half2>(in.a % 2 ? 0x5000d000 : 0))); }

#define ATOMIC_ADD(name, T, index, first, second)           \
  CASE(name) {                                              \
    T* const sum = reinterpret_cast<T*>(in.memory) + index; \
    *sum = first;                                           \
    __threadfence();                                        \
    const uint64_t old = bits(atomicAdd(sum, second));      \
    __threadfence();                                        \
    return both(both(old, bits(*sum)), in.memory[0] & 0xffff); \
  }
ATOMIC_ADD(atomic_half, __half, 1, H(ha), H(hb))
ATOMIC_ADD(atomic_bfloat16, __nv_bfloat16, 1, B(ha), B(hb))
ATOMIC_ADD(atomic_half2, __half2, 1, H2(ha), H2(hb))
ATOMIC_ADD(atomic_bfloat162, __nv_bfloat162, 1, B2(ha), B2(hb))
