// Intrinsics that HIP has under the same name, with other results.
#include "halves.cuh"
#include "all.h"

#define MODES(name, operand, nearest, down, up, zero) \
  CASE(name##_rn) { return bits(nearest(operand)); }  \
  CASE(name##_rd) { return bits(down(operand)); }     \
  CASE(name##_ru) { return bits(up(operand)); }       \
  CASE(name##_rz) { return bits(zero(operand)); }
#define INTEGER static_cast<int64_t>(in.la) >> in.b % 64
#define SCALED(value) value * (1ull << in.b % 64)
MODES(half2short, H(ha), hipify::half2short_rn, hipify::half2short_rd, hipify::half2short_ru, __half2short_rz)
MODES(half2ushort, H(ha), hipify::half2ushort_rn, hipify::half2ushort_rd, hipify::half2ushort_ru, __half2ushort_rz)
MODES(half2int, H(ha), hipify::half2int_rn, hipify::half2int_rd, hipify::half2int_ru, __half2int_rz)
MODES(half2uint, H(ha), hipify::half2uint_rn, hipify::half2uint_rd, hipify::half2uint_ru, __half2uint_rz)
MODES(half2ll, H(ha), hipify::half2ll_rn, hipify::half2ll_rd, hipify::half2ll_ru, __half2ll_rz)
MODES(half2ull, H(ha), hipify::half2ull_rn, hipify::half2ull_rd, hipify::half2ull_ru, __half2ull_rz)
MODES(short2half, INTEGER, hipify::short2half_rn, hipify::short2half_rd, hipify::short2half_ru, __short2half_rz)
MODES(ushort2half, INTEGER, hipify::ushort2half_rn, hipify::ushort2half_rd, hipify::ushort2half_ru, __ushort2half_rz)
MODES(int2half, INTEGER, hipify::int2half_rn, hipify::int2half_rd, hipify::int2half_ru, __int2half_rz)
MODES(uint2half, INTEGER, hipify::uint2half_rn, hipify::uint2half_rd, hipify::uint2half_ru, __uint2half_rz)
MODES(ll2half, INTEGER, hipify::ll2half_rn, hipify::ll2half_rd, hipify::ll2half_ru, __ll2half_rz)
MODES(ull2half, INTEGER, hipify::ull2half_rn, hipify::ull2half_rd, hipify::ull2half_ru, __ull2half_rz)
MODES(float2int, SCALED(in.fa), hipify::float2int_rn, hipify::float2int_rd, hipify::float2int_ru, __float2int_rz)
MODES(float2uint, SCALED(in.fa), hipify::float2uint_rn, hipify::float2uint_rd, hipify::float2uint_ru, __float2uint_rz)
MODES(float2ll, SCALED(in.fa), hipify::float2ll_rn, hipify::float2ll_rd, hipify::float2ll_ru, __float2ll_rz)
MODES(float2ull, SCALED(in.fa), hipify::float2ull_rn, hipify::float2ull_rd, hipify::float2ull_ru, __float2ull_rz)
MODES(double2int, SCALED(in.da), hipify::double2int_rn, hipify::double2int_rd, hipify::double2int_ru, __double2int_rz)
MODES(double2uint, SCALED(in.da), hipify::double2uint_rn, hipify::double2uint_rd, hipify::double2uint_ru, __double2uint_rz)
MODES(double2ll, SCALED(in.da), hipify::double2ll_rn, hipify::double2ll_rd, hipify::double2ll_ru, __double2ll_rz)
MODES(double2ull, SCALED(in.da), hipify::double2ull_rn, hipify::double2ull_rd, hipify::double2ull_ru, __double2ull_rz)
MODES(float2half, in.fa, hipify::float2half_rn, hipify::float2half_rd, hipify::float2half_ru, __float2half_rz)
CASE(double2bfloat16) { return bits(hipify::double2bfloat16(in.da)); }
CASE(double2bfloat16_near_a_tie) {
  return bits(hipify::double2bfloat16(as<double>((as<uint64_t>(in.da) >> 45 << 45 | 1ull << 44) + in.a % 3 - 1)));
}

CASE(saturatef) { return bits(hipify::saturatef(in.fa)); }
CASE(frsqrt_rn) { return bits(hipify::frsqrt_rn(in.fa)); }
CASE(sad) { return bits(hipify::sad(in.a, in.b, in.c)); }
CASE(umul24) { return bits(hipify::umul24(in.a, in.b)); }
CASE(fns) { return bits(hipify::fns(in.a, in.b % 32, static_cast<int>(in.c % 33) - 16)); }

#define BOTH(name, f, Half, Bfloat16, OPERANDS)             \
  CASE(name##_half) { return bits(f(OPERANDS(Half))); }     \
  CASE(name##_bfloat16) { return bits(f(OPERANDS(Bfloat16))); }
#define UNARY(T) T(ha)
#define BINARY(T) T(ha), T(hb)
#define TERNARY(T) T(ha), T(hb), T(hc)
#define ONE(name, f, OPERANDS) BOTH(name, f, H, B, OPERANDS)
#define PAIR(name, f, OPERANDS) BOTH(name, f, H2, B2, OPERANDS)
ONE(hisinf, hipify::hisinf, UNARY) PAIR(hisnan2, hipify::hisnan2, UNARY) ONE(hne, hipify::hne, BINARY) PAIR(hne2, hipify::hne2, BINARY)
PAIR(hgt2, hipify::hgt2, BINARY) PAIR(hbne2, hipify::hbne2, BINARY) PAIR(hbequ2, hipify::hbequ2, BINARY) PAIR(hbneu2, hipify::hbneu2, BINARY)
PAIR(hbleu2, hipify::hbleu2, BINARY) PAIR(hbgeu2, hipify::hbgeu2, BINARY) PAIR(hbltu2, hipify::hbltu2, BINARY)
PAIR(hbgtu2, hipify::hbgtu2, BINARY) ONE(hmax, hipify::hmax, BINARY) ONE(hmin, hipify::hmin, BINARY) ONE(hmax_nan, hipify::hmax_nan, BINARY)
ONE(hmin_nan, hipify::hmin_nan, BINARY) ONE(hadd_sat, hipify::hadd_sat, BINARY) ONE(hsub_sat, hipify::hsub_sat, BINARY)
ONE(hmul_sat, hipify::hmul_sat, BINARY) ONE(hfma_sat, hipify::hfma_sat, TERNARY) PAIR(hadd2_sat, hipify::hadd2_sat, BINARY)
PAIR(hsub2_sat, hipify::hsub2_sat, BINARY) PAIR(hmul2_sat, hipify::hmul2_sat, BINARY) PAIR(hfma2_sat, hipify::hfma2_sat, TERNARY)
ONE(hfma, hipify::hfma, TERNARY) PAIR(hfma2, hipify::hfma2, TERNARY)

// A product of short factors often is a tie, which a tiny addend must break.
CASE(hfma_near_a_tie) {
  return bits(hipify::hfma(B(ha), as<__nv_bfloat16, uint16_t>(in.hb & 0xffc0), as<__nv_bfloat16, uint16_t>(in.hc & 0x9fff)));
}
