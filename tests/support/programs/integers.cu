// Integer functions that HIP lacks, its cache hints and its scoped atomics.
#include "harness.cuh"
#include <cuda_pipeline_primitives.h>

#define UNARY(f) CASE(f) { return f(in.a); }
#define BINARY(f) CASE(f) { return f(in.a, in.b); }
#define TERNARY(f) CASE(f) { return f(in.a, in.b, in.c); }
#define WITH_FLAG(f) CASE(f) { bool first; const uint64_t value = f(in.a, in.b, &first); return both(value, first); }
#define WITH_FLAGS(f) CASE(f) { bool high, low; const uint64_t value = f(in.a, in.b, &high, &low); return both(value, 2 * high + low); }

UNARY(__vabs2) UNARY(__vabs4) UNARY(__vabsss2) UNARY(__vabsss4) UNARY(__vneg2) UNARY(__vneg4) UNARY(__vnegss2)
UNARY(__vnegss4)
BINARY(__vadd2) BINARY(__vadd4) BINARY(__vaddss2) BINARY(__vaddss4) BINARY(__vaddus2) BINARY(__vaddus4)
BINARY(__vsub2) BINARY(__vsub4) BINARY(__vsubss2) BINARY(__vsubss4) BINARY(__vsubus2) BINARY(__vsubus4)
BINARY(__vabsdiffs2) BINARY(__vabsdiffs4) BINARY(__vabsdiffu2) BINARY(__vabsdiffu4) BINARY(__vavgs2)
BINARY(__vavgs4) BINARY(__vavgu2) BINARY(__vavgu4) BINARY(__vhaddu2) BINARY(__vhaddu4) BINARY(__vmaxs2)
BINARY(__vmaxs4) BINARY(__vmaxu2) BINARY(__vmaxu4) BINARY(__vmins2) BINARY(__vmins4) BINARY(__vminu2)
BINARY(__vminu4) BINARY(__vcmpeq2) BINARY(__vcmpeq4) BINARY(__vseteq2) BINARY(__vseteq4) BINARY(__vcmpne2)
BINARY(__vcmpne4) BINARY(__vsetne2) BINARY(__vsetne4) BINARY(__vcmpges2) BINARY(__vcmpges4) BINARY(__vsetges2)
BINARY(__vsetges4) BINARY(__vcmpgeu2) BINARY(__vcmpgeu4) BINARY(__vsetgeu2) BINARY(__vsetgeu4) BINARY(__vcmpgts2)
BINARY(__vcmpgts4) BINARY(__vsetgts2) BINARY(__vsetgts4) BINARY(__vcmpgtu2) BINARY(__vcmpgtu4) BINARY(__vsetgtu2)
BINARY(__vsetgtu4) BINARY(__vcmples2) BINARY(__vcmples4) BINARY(__vsetles2) BINARY(__vsetles4) BINARY(__vcmpleu2)
BINARY(__vcmpleu4) BINARY(__vsetleu2) BINARY(__vsetleu4) BINARY(__vcmplts2) BINARY(__vcmplts4) BINARY(__vsetlts2)
BINARY(__vsetlts4) BINARY(__vcmpltu2) BINARY(__vcmpltu4) BINARY(__vsetltu2) BINARY(__vsetltu4) BINARY(__vsads2)
BINARY(__vsads4) BINARY(__vsadu2) BINARY(__vsadu4)

BINARY(__vimax_s32_relu) BINARY(__vimax_s16x2_relu) BINARY(__vimin_s32_relu) BINARY(__vimin_s16x2_relu)
TERNARY(__vimax3_s32) TERNARY(__viaddmax_s32) TERNARY(__vimax3_s32_relu) TERNARY(__viaddmax_s32_relu)
TERNARY(__vimax3_u32) TERNARY(__viaddmax_u32) TERNARY(__vimax3_s16x2) TERNARY(__viaddmax_s16x2)
TERNARY(__vimax3_s16x2_relu) TERNARY(__viaddmax_s16x2_relu) TERNARY(__vimax3_u16x2) TERNARY(__viaddmax_u16x2)
TERNARY(__vimin3_s32) TERNARY(__viaddmin_s32) TERNARY(__vimin3_s32_relu) TERNARY(__viaddmin_s32_relu)
TERNARY(__vimin3_u32) TERNARY(__viaddmin_u32) TERNARY(__vimin3_s16x2) TERNARY(__viaddmin_s16x2)
TERNARY(__vimin3_s16x2_relu) TERNARY(__viaddmin_s16x2_relu) TERNARY(__vimin3_u16x2) TERNARY(__viaddmin_u16x2)
WITH_FLAG(__vibmax_s32) WITH_FLAG(__vibmax_u32) WITH_FLAG(__vibmin_s32) WITH_FLAG(__vibmin_u32)
WITH_FLAGS(__vibmax_s16x2) WITH_FLAGS(__vibmax_u16x2) WITH_FLAGS(__vibmin_s16x2) WITH_FLAGS(__vibmin_u16x2)

#define DOT(f, Signed, Unsigned)                                                              \
  TERNARY(f)                                                                                  \
  CASE(f##_signed) { return f(as<int>(in.a), as<int>(in.b), as<int>(in.c)); }                 \
  CASE(f##_signed_vectors) { return f(as<Signed>(in.a), as<char4>(in.b), as<int>(in.c)); }    \
  CASE(f##_unsigned_vectors) { return f(as<Unsigned>(in.a), as<uchar4>(in.b), in.c); }
DOT(__dp4a, char4, uchar4)
DOT(__dp2a_lo, short2, ushort2)
DOT(__dp2a_hi, short2, ushort2)

CASE(named_extremes) {
  const uint64_t narrow = both(umin(in.a, in.b), umax(in.a, in.b));
  return both(narrow, both(both(llmin(in.la, in.lb), llmax(in.la, in.lb)), both(ullmin(in.la, in.lb), ullmax(in.la, in.lb))));
}

#define EXTREMES(name, a, b) CASE(name) { return both(both(bits(min(a, b)), bits(max(a, b))), sizeof(min(a, b))); }
EXTREMES(int_and_unsigned, as<int>(in.a), in.b)
EXTREMES(unsigned_and_int, in.a, as<int>(in.b))
EXTREMES(longs, as<long>(in.la), as<long>(in.lb))
EXTREMES(long_and_unsigned_long, as<long>(in.la), as<unsigned long>(in.lb))
EXTREMES(unsigned_and_signed_long_long, as<unsigned long long>(in.la), as<long long>(in.lb))
// C leaves the order of the two zeros open.
EXTREMES(floats, in.fa + 0.0f, in.fb + 0.0f)
EXTREMES(float_and_double, in.fa + 0.0f, in.db + 0.0)

CASE(loads) {
  const uint4 all = __ldcg(reinterpret_cast<const uint4*>(in.memory));
  const uint64_t parts = both(__ldcs(in.memory + 1), __ldcv(reinterpret_cast<const short*>(in.memory) + 1));
  const uint64_t others = both(__ldca(reinterpret_cast<const unsigned long long*>(in.memory)), __ldlu(in.memory + 2));
  return both(both(all.x, all.w), both(parts, others));
}

CASE(stores) {
  __stcg(reinterpret_cast<uint4*>(in.memory), uint4{in.c, in.b, in.a, in.hb});
  __stcs(in.memory + 1, 7);
  __stwb(reinterpret_cast<short*>(in.memory) + 4, -2);
  __stwt(reinterpret_cast<char*>(in.memory) + 1, 'x');
  __threadfence();
  const volatile uint32_t* stored = in.memory;
  return both(both(stored[0], stored[1]), both(stored[2], stored[3]));
}

CASE(pipeline) {
  __shared__ uint4 staged[256];
  __pipeline_memcpy_async(&staged[in.thread], in.memory, 16, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  return both(both(staged[in.thread].x, staged[in.thread].z), staged[in.thread].w);
}

#define ATOMIC(f) CASE(f) { const uint64_t old = f(in.memory, in.b); return both(old, *in.memory); }
ATOMIC(atomicAdd_block) ATOMIC(atomicSub_block) ATOMIC(atomicExch_block) ATOMIC(atomicMin_block)
ATOMIC(atomicMax_block) ATOMIC(atomicInc_block) ATOMIC(atomicDec_block) ATOMIC(atomicAnd_block)
ATOMIC(atomicOr_block) ATOMIC(atomicXor_block) ATOMIC(atomicInc_system) ATOMIC(atomicDec_system)

CASE(ordered_atomics) {
  uint32_t expected = in.b, loaded;
  const bool swapped = __nv_atomic_compare_exchange_n(in.memory, &expected, in.c, false, __NV_ATOMIC_ACQ_REL,
                                                      __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  uint64_t all = both(both(swapped, expected), __nv_atomic_fetch_add(in.memory, in.b, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK));
  __nv_atomic_xor(in.memory, in.c, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM);
  all = both(all, __nv_atomic_exchange_n(in.memory, in.ha, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE));
  __nv_atomic_store_n(in.memory + 1, in.hb, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_load(in.memory + 1, &loaded, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  return both(both(all, loaded), __nv_atomic_load_n(in.memory, __NV_ATOMIC_RELAXED));
}

CASE(compare_and_swap) {
  const uint64_t word = atomicCAS_block(in.memory, in.b, in.c);
  const uint64_t part = atomicCAS(reinterpret_cast<unsigned short*>(in.memory) + 3, static_cast<unsigned short>(in.c), 0x1234);
  return both(both(word, part), both(in.memory[0], in.memory[1]));
}
