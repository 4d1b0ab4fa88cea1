// Operands and results of type half and bfloat16.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "harness.cuh"

__device__ uint64_t bits(__half value) { return bits(__half2float(value)); }
__device__ uint64_t bits(__nv_bfloat16 value) { return bits(__bfloat162float(value)); }
__device__ uint64_t bits(__half2 pair) { return bits(pair.x) << 32 | bits(pair.y); }
__device__ uint64_t bits(__nv_bfloat162 pair) { return bits(pair.x) << 32 | bits(pair.y); }

#define H(pair) as<__half, uint16_t>(in.pair >> 16)
#define B(pair) as<__nv_bfloat16, uint16_t>(in.pair)
#define H2(pair) as<__half2>(in.pair)
#define B2(pair) as<__nv_bfloat162>(in.pair)
