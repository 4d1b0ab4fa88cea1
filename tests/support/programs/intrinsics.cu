// Intrinsics that HIP has under the same name, with other results.
#include "halves.cuh"

#define MODES(name, operand, nearest, down, up, zero) \
  CASE(name##_rn) { return bits(nearest(operand)); }  \
  CASE(name##_rd) { return bits(down(operand)); }     \
  CASE(name##_ru) { return bits(up(operand)); }       \
  CASE(name##_rz) { return bits(zero(operand)); }
#define INTEGER static_cast<int64_t>(in.la) >> in.b % 64
#define SCALED(value) value * (1ull << in.b % 64)
MODES(half2short, H(ha), __half2short_rn, __half2short_rd, __half2short_ru, __half2short_rz)
MODES(half2ushort, H(ha), __half2ushort_rn, __half2ushort_rd, __half2ushort_ru, __half2ushort_rz)
MODES(half2int, H(ha), __half2int_rn, __half2int_rd, __half2int_ru, __half2int_rz)
MODES(half2uint, H(ha), __half2uint_rn, __half2uint_rd, __half2uint_ru, __half2uint_rz)
MODES(half2ll, H(ha), __half2ll_rn, __half2ll_rd, __half2ll_ru, __half2ll_rz)
MODES(half2ull, H(ha), __half2ull_rn, __half2ull_rd, __half2ull_ru, __half2ull_rz)
MODES(short2half, INTEGER, __short2half_rn, __short2half_rd, __short2half_ru, __short2half_rz)
MODES(ushort2half, INTEGER, __ushort2half_rn, __ushort2half_rd, __ushort2half_ru, __ushort2half_rz)
MODES(int2half, INTEGER, __int2half_rn, __int2half_rd, __int2half_ru, __int2half_rz)
MODES(uint2half, INTEGER, __uint2half_rn, __uint2half_rd, __uint2half_ru, __uint2half_rz)
MODES(ll2half, INTEGER, __ll2half_rn, __ll2half_rd, __ll2half_ru, __ll2half_rz)
MODES(ull2half, INTEGER, __ull2half_rn, __ull2half_rd, __ull2half_ru, __ull2half_rz)
MODES(float2int, SCALED(in.fa), __float2int_rn, __float2int_rd, __float2int_ru, __float2int_rz)
MODES(float2uint, SCALED(in.fa), __float2uint_rn, __float2uint_rd, __float2uint_ru, __float2uint_rz)
MODES(float2ll, SCALED(in.fa), __float2ll_rn, __float2ll_rd, __float2ll_ru, __float2ll_rz)
MODES(float2ull, SCALED(in.fa), __float2ull_rn, __float2ull_rd, __float2ull_ru, __float2ull_rz)
MODES(double2int, SCALED(in.da), __double2int_rn, __double2int_rd, __double2int_ru, __double2int_rz)
MODES(double2uint, SCALED(in.da), __double2uint_rn, __double2uint_rd, __double2uint_ru, __double2uint_rz)
MODES(double2ll, SCALED(in.da), __double2ll_rn, __double2ll_rd, __double2ll_ru, __double2ll_rz)
MODES(double2ull, SCALED(in.da), __double2ull_rn, __double2ull_rd, __double2ull_ru, __double2ull_rz)
MODES(float2half, in.fa, __float2half_rn, __float2half_rd, __float2half_ru, __float2half_rz)
CASE(double2bfloat16) { return bits(__double2bfloat16(in.da)); }
CASE(double2bfloat16_near_a_tie) {
  return bits(__double2bfloat16(as<double>((as<uint64_t>(in.da) >> 45 << 45 | 1ull << 44) + in.a % 3 - 1)));
}

CASE(saturatef) { return bits(__saturatef(in.fa)); }
CASE(frsqrt_rn) { return bits(__frsqrt_rn(in.fa)); }
CASE(sad) { return bits(__sad(in.a, in.b, in.c)); }
CASE(umul24) { return bits(__umul24(in.a, in.b)); }
CASE(fns) { return bits(__fns(in.a, in.b % 32, static_cast<int>(in.c % 33) - 16)); }

#define BOTH(name, f, Half, Bfloat16, OPERANDS)             \
  CASE(name##_half) { return bits(f(OPERANDS(Half))); }     \
  CASE(name##_bfloat16) { return bits(f(OPERANDS(Bfloat16))); }
#define UNARY(T) T(ha)
#define BINARY(T) T(ha), T(hb)
#define TERNARY(T) T(ha), T(hb), T(hc)
#define ONE(name, f, OPERANDS) BOTH(name, f, H, B, OPERANDS)
#define PAIR(name, f, OPERANDS) BOTH(name, f, H2, B2, OPERANDS)
ONE(hisinf, __hisinf, UNARY) PAIR(hisnan2, __hisnan2, UNARY) ONE(hne, __hne, BINARY) PAIR(hne2, __hne2, BINARY)
PAIR(hgt2, __hgt2, BINARY) PAIR(hbne2, __hbne2, BINARY) PAIR(hbequ2, __hbequ2, BINARY) PAIR(hbneu2, __hbneu2, BINARY)
PAIR(hbleu2, __hbleu2, BINARY) PAIR(hbgeu2, __hbgeu2, BINARY) PAIR(hbltu2, __hbltu2, BINARY)
PAIR(hbgtu2, __hbgtu2, BINARY) ONE(hmax, __hmax, BINARY) ONE(hmin, __hmin, BINARY) ONE(hmax_nan, __hmax_nan, BINARY)
ONE(hmin_nan, __hmin_nan, BINARY) ONE(hadd_sat, __hadd_sat, BINARY) ONE(hsub_sat, __hsub_sat, BINARY)
ONE(hmul_sat, __hmul_sat, BINARY) ONE(hfma_sat, __hfma_sat, TERNARY) PAIR(hadd2_sat, __hadd2_sat, BINARY)
PAIR(hsub2_sat, __hsub2_sat, BINARY) PAIR(hmul2_sat, __hmul2_sat, BINARY) PAIR(hfma2_sat, __hfma2_sat, TERNARY)
ONE(hfma, __hfma, TERNARY) PAIR(hfma2, __hfma2, TERNARY)

// A product of short factors often is a tie, which a tiny addend must break.
CASE(hfma_near_a_tie) {
  return bits(__hfma(B(ha), as<__nv_bfloat16, uint16_t>(in.hb & 0xffc0), as<__nv_bfloat16, uint16_t>(in.hc & 0x9fff)));
}
