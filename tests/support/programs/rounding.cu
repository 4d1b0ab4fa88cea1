// Arithmetic with directed rounding.
#include "harness.cuh"

#define FLOAT_1(f) CASE(f) { return bits(f(in.fa)); }
#define FLOAT_2(f) CASE(f) { return bits(f(in.fa, in.fb)); }
#define FLOAT_3(f) CASE(f) { return bits(f(in.fa, in.fb, in.fc)); }
#define DOUBLE_1(f) CASE(f) { return bits(f(in.da)); }
#define DOUBLE_2(f) CASE(f) { return bits(f(in.da, in.db)); }
#define DOUBLE_3(f) CASE(f) { return bits(f(in.da, in.db, in.dc)); }

FLOAT_1(__frcp_rd) FLOAT_1(__frcp_ru) FLOAT_1(__frcp_rz) FLOAT_1(__fsqrt_rd) FLOAT_1(__fsqrt_ru) FLOAT_1(__fsqrt_rz)
FLOAT_2(__fadd_rd) FLOAT_2(__fadd_ru) FLOAT_2(__fadd_rz) FLOAT_2(__fsub_rd) FLOAT_2(__fsub_ru) FLOAT_2(__fsub_rz)
FLOAT_2(__fmul_rd) FLOAT_2(__fmul_ru) FLOAT_2(__fmul_rz) FLOAT_2(__fdiv_rd) FLOAT_2(__fdiv_ru) FLOAT_2(__fdiv_rz)
FLOAT_3(__fmaf_rd) FLOAT_3(__fmaf_ru) FLOAT_3(__fmaf_rz) FLOAT_3(__fmaf_ieee_rd) FLOAT_3(__fmaf_ieee_ru)
FLOAT_3(__fmaf_ieee_rz) FLOAT_3(__fmaf_ieee_rn)
DOUBLE_1(__drcp_rd) DOUBLE_1(__drcp_ru) DOUBLE_1(__drcp_rz) DOUBLE_1(__dsqrt_rd) DOUBLE_1(__dsqrt_ru)
DOUBLE_1(__dsqrt_rz)
DOUBLE_2(__dadd_rd) DOUBLE_2(__dadd_ru) DOUBLE_2(__dadd_rz) DOUBLE_2(__dsub_rd) DOUBLE_2(__dsub_ru)
DOUBLE_2(__dsub_rz) DOUBLE_2(__dmul_rd) DOUBLE_2(__dmul_ru) DOUBLE_2(__dmul_rz) DOUBLE_2(__ddiv_rd)
DOUBLE_2(__ddiv_ru) DOUBLE_2(__ddiv_rz)
DOUBLE_3(__fma_rd) DOUBLE_3(__fma_ru) DOUBLE_3(__fma_rz)

// Nearly all digits cancel.
CASE(error_of_a_product) { return bits(__fma_rd(in.da, in.db, -__dmul_ru(in.da, in.db))); }
