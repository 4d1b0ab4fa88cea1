// Inline PTX, one case for each form that is translated.
#include "harness.cuh"

CASE(add_s32) { uint32_t d; asm("add.s32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(add_u64) { uint64_t d; asm("add.u64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(add_u16) { uint16_t d; asm("add.u16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "h"(uint16_t(in.b))); return bits(d); }
CASE(sub_s64) { uint64_t d; asm("sub.s64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(sub_u32) { uint32_t d; asm("sub.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(mul_lo_s32) { uint32_t d; asm("mul.lo.s32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(mul_lo_u16) { uint16_t d; asm("mul.lo.u16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "h"(uint16_t(in.b))); return bits(d); }
CASE(mul_lo_u64) { uint64_t d; asm("mul.lo.u64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(mul_hi_s32) { uint32_t d; asm("mul.hi.s32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(mul_hi_u32) { uint32_t d; asm("mul.hi.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(mul_hi_s64) { uint64_t d; asm("mul.hi.s64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(mul_hi_u64) { uint64_t d; asm("mul.hi.u64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(mul_hi_s16) { uint16_t d; asm("mul.hi.s16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "h"(uint16_t(in.b))); return bits(d); }
CASE(mad_lo_s32) { uint32_t d; asm("mad.lo.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(mad_hi_u32) { uint32_t d; asm("mad.hi.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(mad_hi_s64) { uint64_t d; asm("mad.hi.s64 %0, %1, %2, %3;" : "=l"(d) : "l"(in.la), "l"(in.lb), "l"(in.lc)); return bits(d); }
CASE(min_s32) { uint32_t d; asm("min.s32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(min_u64) { uint64_t d; asm("min.u64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(max_u32) { uint32_t d; asm("max.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(max_s16) { uint16_t d; asm("max.s16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "h"(uint16_t(in.b))); return bits(d); }
CASE(abs_s32) { uint32_t d; asm("abs.s32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(neg_s64) { uint64_t d; asm("neg.s64 %0, %1;" : "=l"(d) : "l"(in.la)); return bits(d); }
CASE(sad_s32) { uint32_t d; asm("sad.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(sad_u32) { uint32_t d; asm("sad.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(mul_wide_s32) { uint64_t d; asm("mul.wide.s32 %0, %1, %2;" : "=l"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(mul_wide_u16) { uint32_t d; asm("mul.wide.u16 %0, %1, %2;" : "=r"(d) : "h"(uint16_t(in.a)), "h"(uint16_t(in.b))); return bits(d); }
CASE(mad_wide_u32) { uint64_t d; asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(d) : "r"(in.a), "r"(in.b), "l"(in.lc)); return bits(d); }
CASE(div_s32) { uint32_t d; asm("div.s32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b % 99 + 1)); return bits(d); }
CASE(rem_u64) { uint64_t d; asm("rem.u64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb | 1)); return bits(d); }
CASE(and_b32) { uint32_t d; asm("and.b32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(or_b64) { uint64_t d; asm("or.b64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "l"(in.lb)); return bits(d); }
CASE(xor_b16) { uint16_t d; asm("xor.b16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "h"(uint16_t(in.b))); return bits(d); }
CASE(not_b32) { uint32_t d; asm("not.b32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(brev_b32) { uint32_t d; asm("brev.b32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(brev_b64) { uint64_t d; asm("brev.b64 %0, %1;" : "=l"(d) : "l"(in.la)); return bits(d); }
CASE(prmt_b32) { uint32_t d; asm("prmt.b32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(shl_b32) { uint32_t d; asm("shl.b32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b % 80)); return bits(d); }
CASE(shl_b64) { uint64_t d; asm("shl.b64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "r"(in.b % 80)); return bits(d); }
CASE(shl_b16) { uint16_t d; asm("shl.b16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "r"(in.b % 80)); return bits(d); }
CASE(shr_u32) { uint32_t d; asm("shr.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b % 80)); return bits(d); }
CASE(shr_s32) { uint32_t d; asm("shr.s32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b % 80)); return bits(d); }
CASE(shr_s64) { uint64_t d; asm("shr.s64 %0, %1, %2;" : "=l"(d) : "l"(in.la), "r"(in.b % 80)); return bits(d); }
CASE(shr_s16) { uint16_t d; asm("shr.s16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.a)), "r"(in.b % 80)); return bits(d); }
CASE(shf_l_wrap_b32) { uint32_t d; asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c % 70)); return bits(d); }
CASE(shf_l_clamp_b32) { uint32_t d; asm("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c % 70)); return bits(d); }
CASE(shf_r_wrap_b32) { uint32_t d; asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c % 70)); return bits(d); }
CASE(shf_r_clamp_b32) { uint32_t d; asm("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c % 70)); return bits(d); }
CASE(popc_b32) { uint32_t d; asm("popc.b32 %0, %1;" : "=r"(d) : "r"(in.a >> in.b % 32)); return bits(d); }
CASE(popc_b64) { uint32_t d; asm("popc.b64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(clz_b32) { uint32_t d; asm("clz.b32 %0, %1;" : "=r"(d) : "r"(in.a >> in.b % 32)); return bits(d); }
CASE(clz_b64) { uint32_t d; asm("clz.b64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(bfind_u32) { uint32_t d; asm("bfind.u32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(bfind_s32) { uint32_t d; asm("bfind.s32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(bfind_u64) { uint32_t d; asm("bfind.u64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(bfind_s64) { uint32_t d; asm("bfind.s64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(bfind_shiftamt_u32) { uint32_t d; asm("bfind.shiftamt.u32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(bfind_shiftamt_s64) { uint32_t d; asm("bfind.shiftamt.s64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(bfe_u32) { uint32_t d; asm("bfe.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b % 70), "r"(in.c % 70)); return bits(d); }
CASE(bfe_s32) { uint32_t d; asm("bfe.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b % 70), "r"(in.c % 70)); return bits(d); }
CASE(bfe_u64) { uint64_t d; asm("bfe.u64 %0, %1, %2, %3;" : "=l"(d) : "l"(in.la), "r"(in.b % 70), "r"(in.c % 70)); return bits(d); }
CASE(bfe_s64) { uint64_t d; asm("bfe.s64 %0, %1, %2, %3;" : "=l"(d) : "l"(in.la), "r"(in.b % 70), "r"(in.c % 70)); return bits(d); }
CASE(bfe_large_counts) { uint32_t d; asm("bfe.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(bfi_b32) { uint32_t d; asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c % 70), "r"(in.hc % 70)); return bits(d); }
CASE(bfi_b64) { uint64_t d; asm("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(d) : "l"(in.la), "l"(in.lb), "r"(in.c % 70), "r"(in.hc % 70)); return bits(d); }
CASE(lop3_0x96) { uint32_t d; asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(lop3_0xe8) { uint32_t d; asm("lop3.b32 %0, %1, %2, %3, 0xe8;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(lop3_0x1b) { uint32_t d; asm("lop3.b32 %0, %1, %2, %3, 0x1b;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(lop3_202) { uint32_t d; asm("lop3.b32 %0, %1, %2, %3, 202;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(dp4a_s32_s32) { uint32_t d; asm("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(dp4a_u32_s32) { uint32_t d; asm("dp4a.u32.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(dp4a_u32_u32) { uint32_t d; asm("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff4_u32_u32_u32_add) { uint32_t d; asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff4_s32_s32_s32) { uint32_t d; asm("vabsdiff4.s32.s32.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff4_s32_s32_s32_sat) { uint32_t d; asm("vabsdiff4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff2_u32_u32_u32_add) { uint32_t d; asm("vabsdiff2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vadd4_u32_u32_u32_sat) { uint32_t d; asm("vadd4.u32.u32.u32.sat %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vadd2_s32_s32_u32) { uint32_t d; asm("vadd2.s32.s32.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vadd4_s32_s32_s32_add) { uint32_t d; asm("vadd4.s32.s32.s32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vsub4_s32_s32_s32_sat) { uint32_t d; asm("vsub4.s32.s32.s32.sat %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vsub4_u32_u32_u32_add) { uint32_t d; asm("vsub4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vsub2_u32_u32_u32_sat) { uint32_t d; asm("vsub2.u32.u32.u32.sat %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vmin4_s32_s32_s32) { uint32_t d; asm("vmin4.s32.s32.s32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vmax2_u32_u32_u32) { uint32_t d; asm("vmax2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff_u32_u32_u32_add) { uint32_t d; asm("vabsdiff.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff_s32_s32_s32_add) { uint32_t d; asm("vabsdiff.s32.s32.s32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vmax_s32_s32_s32_add) { uint32_t d; asm("vmax.s32.s32.s32.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b), "r"(in.c)); return bits(d); }
CASE(vabsdiff_u32_s32_u32) { uint32_t d; asm("vabsdiff.u32.s32.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(vmin_s32_s32_u32) { uint32_t d; asm("vmin.s32.s32.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }
CASE(vsub_u32_u32_u32) { uint32_t d; asm("vsub.u32.u32.u32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "r"(in.b)); return bits(d); }

CASE(add_rn_f32) { float d; asm("add.rn.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(add_rz_ftz_f32) { float d; asm("add.rz.ftz.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(add_sat_f32) { float d; asm("add.sat.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(sub_rm_f32) { float d; asm("sub.rm.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(mul_f32) { float d; asm("mul.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(mul_rp_f32) { float d; asm("mul.rp.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(mul_ftz_f32) { float d; asm("mul.ftz.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(fma_rn_f32) { float d; asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(d) : "f"(in.fa), "f"(in.fb), "f"(in.fc)); return bits(d); }
CASE(fma_rn_ftz_f32) { float d; asm("fma.rn.ftz.f32 %0, %1, %2, %3;" : "=f"(d) : "f"(in.fa), "f"(in.fb), "f"(in.fc)); return bits(d); }
CASE(fma_rz_sat_f32) { float d; asm("fma.rz.sat.f32 %0, %1, %2, %3;" : "=f"(d) : "f"(in.fa), "f"(in.fb), "f"(in.fc)); return bits(d); }
CASE(mad_rm_f32) { float d; asm("mad.rm.f32 %0, %1, %2, %3;" : "=f"(d) : "f"(in.fa), "f"(in.fb), "f"(in.fc)); return bits(d); }
CASE(div_rn_f32) { float d; asm("div.rn.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(div_rz_f32) { float d; asm("div.rz.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(rcp_rn_f32) { float d; asm("rcp.rn.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(sqrt_rn_f32) { float d; asm("sqrt.rn.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(sqrt_rp_ftz_f32) { float d; asm("sqrt.rp.ftz.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(abs_f32) { float d; asm("abs.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(neg_ftz_f32) { float d; asm("neg.ftz.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(min_f32) { float d; asm("min.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(max_ftz_f32) { float d; asm("max.ftz.f32 %0, %1, %2;" : "=f"(d) : "f"(in.fa), "f"(in.fb)); return bits(d); }
CASE(add_f64) { double d; asm("add.f64 %0, %1, %2;" : "=d"(d) : "d"(in.da), "d"(in.db)); return bits(d); }
CASE(mul_rz_f64) { double d; asm("mul.rz.f64 %0, %1, %2;" : "=d"(d) : "d"(in.da), "d"(in.db)); return bits(d); }
CASE(fma_rn_f64) { double d; asm("fma.rn.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(in.da), "d"(in.db), "d"(in.dc)); return bits(d); }
CASE(fma_rp_f64) { double d; asm("fma.rp.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(in.da), "d"(in.db), "d"(in.dc)); return bits(d); }
CASE(div_rn_f64) { double d; asm("div.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(in.da), "d"(in.db)); return bits(d); }
CASE(rcp_rm_f64) { double d; asm("rcp.rm.f64 %0, %1;" : "=d"(d) : "d"(in.da)); return bits(d); }
CASE(sqrt_rn_f64) { double d; asm("sqrt.rn.f64 %0, %1;" : "=d"(d) : "d"(in.da)); return bits(d); }
CASE(max_f64) { double d; asm("max.f64 %0, %1, %2;" : "=d"(d) : "d"(in.da), "d"(in.db)); return bits(d); }
CASE(min_f64) { double d; asm("min.f64 %0, %1, %2;" : "=d"(d) : "d"(in.da), "d"(in.db)); return bits(d); }
CASE(cvt_s32_s8) { uint32_t d; asm("cvt.s32.s8 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(cvt_u32_u16) { uint32_t d; asm("cvt.u32.u16 %0, %1;" : "=r"(d) : "h"(uint16_t(in.a))); return bits(d); }
CASE(cvt_s64_s32) { uint64_t d; asm("cvt.s64.s32 %0, %1;" : "=l"(d) : "r"(in.a)); return bits(d); }
CASE(cvt_u32_u64) { uint32_t d; asm("cvt.u32.u64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(cvt_sat_u8_s32) { uint32_t d; asm("cvt.sat.u8.s32 %0, %1;" : "=r"(d) : "r"(in.a)); return bits(d); }
CASE(cvt_sat_s32_u64) { uint32_t d; asm("cvt.sat.s32.u64 %0, %1;" : "=r"(d) : "l"(in.la)); return bits(d); }
CASE(cvt_sat_s16_s64) { uint16_t d; asm("cvt.sat.s16.s64 %0, %1;" : "=h"(d) : "l"(in.la)); return bits(d); }
CASE(cvt_rni_s32_f32) { uint32_t d; asm("cvt.rni.s32.f32 %0, %1;" : "=r"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rzi_u32_f32) { uint32_t d; asm("cvt.rzi.u32.f32 %0, %1;" : "=r"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rmi_s64_f32) { uint64_t d; asm("cvt.rmi.s64.f32 %0, %1;" : "=l"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rpi_ftz_s32_f32) { uint32_t d; asm("cvt.rpi.ftz.s32.f32 %0, %1;" : "=r"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rni_sat_s8_f32) { uint32_t d; asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rzi_u16_f32) { uint16_t d; asm("cvt.rzi.u16.f32 %0, %1;" : "=h"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rni_s32_f64) { uint32_t d; asm("cvt.rni.s32.f64 %0, %1;" : "=r"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_rzi_u32_f64) { uint32_t d; asm("cvt.rzi.u32.f64 %0, %1;" : "=r"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_rpi_u64_f64) { uint64_t d; asm("cvt.rpi.u64.f64 %0, %1;" : "=l"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_rzi_s16_f64) { uint16_t d; asm("cvt.rzi.s16.f64 %0, %1;" : "=h"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_rzi_u8_f64) { uint32_t d; asm("cvt.rzi.u8.f64 %0, %1;" : "=r"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_rni_f32_f32) { float d; asm("cvt.rni.f32.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rmi_f64_f64) { double d; asm("cvt.rmi.f64.f64 %0, %1;" : "=d"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_sat_f32_f32) { float d; asm("cvt.sat.f32.f32 %0, %1;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_rn_f32_s32) { float d; asm("cvt.rn.f32.s32 %0, %1;" : "=f"(d) : "r"(in.a)); return bits(d); }
CASE(cvt_rz_f32_u64) { float d; asm("cvt.rz.f32.u64 %0, %1;" : "=f"(d) : "l"(in.la)); return bits(d); }
CASE(cvt_rm_f64_s64) { double d; asm("cvt.rm.f64.s64 %0, %1;" : "=d"(d) : "l"(in.la)); return bits(d); }
CASE(cvt_rn_f32_f64) { float d; asm("cvt.rn.f32.f64 %0, %1;" : "=f"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_rp_f32_f64) { float d; asm("cvt.rp.f32.f64 %0, %1;" : "=f"(d) : "d"(in.da)); return bits(d); }
CASE(cvt_f64_f32) { double d; asm("cvt.f64.f32 %0, %1;" : "=d"(d) : "f"(in.fa)); return bits(d); }
CASE(cvt_ftz_f64_f32) { double d; asm("cvt.ftz.f64.f32 %0, %1;" : "=d"(d) : "f"(in.fa)); return bits(d); }
CASE(mov_float_to_word) { uint32_t d; asm("mov.b32 %0, %1;" : "=r"(d) : "f"(in.fa)); return bits(d); }
CASE(mov_word_to_double) { double d; asm("mov.b64 %0, %1;" : "=d"(d) : "l"(in.la)); return bits(d); }

// Two 16-bit numbers, whose NaNs are all alike.
__device__ uint64_t pair(uint32_t word, uint32_t infinity) {
  return both((word & 0x7fff) > infinity ? 0x7fff : word & 0xffff, (word >> 16 & 0x7fff) > infinity ? 0x7fff : word >> 16);
}

CASE(add_f16x2) { uint32_t d; asm("add.f16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7c00); }
CASE(add_bf16x2) { uint32_t d; asm("add.bf16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7f80); }
CASE(sub_f16x2) { uint32_t d; asm("sub.f16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7c00); }
CASE(sub_bf16x2) { uint32_t d; asm("sub.bf16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7f80); }
CASE(mul_f16x2) { uint32_t d; asm("mul.rn.f16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7c00); }
CASE(mul_bf16x2) { uint32_t d; asm("mul.rn.bf16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7f80); }
CASE(max_f16x2) { uint32_t d; asm("max.f16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7c00); }
CASE(max_bf16x2) { uint32_t d; asm("max.bf16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7f80); }
CASE(min_f16x2) { uint32_t d; asm("min.f16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7c00); }
CASE(min_bf16x2) { uint32_t d; asm("min.bf16x2 %0, %1, %2;" : "=r"(d) : "r"(in.ha), "r"(in.hb)); return pair(d, 0x7f80); }
CASE(fma_f16x2) { uint32_t d; asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(d) : "r"(in.ha), "r"(in.hb), "r"(in.hc)); return pair(d, 0x7c00); }
CASE(fma_bf16x2) { uint32_t d; asm("fma.rn.bf16x2 %0, %1, %2, %3;" : "=r"(d) : "r"(in.ha), "r"(in.hb), "r"(in.hc)); return pair(d, 0x7f80); }
CASE(add_f16) { uint16_t d; asm("add.f16 %0, %1, %2;" : "=h"(d) : "h"(uint16_t(in.ha)), "h"(uint16_t(in.hb))); return pair(d, 0x7c00); }
CASE(cvt_f32_f16) { float d; asm("cvt.f32.f16 %0, %1;" : "=f"(d) : "h"(uint16_t(in.ha >> 16))); return bits(d); }
CASE(cvt_f32_bf16) { float d; asm("cvt.f32.bf16 %0, %1;" : "=f"(d) : "h"(uint16_t(in.ha))); return bits(d); }
CASE(cvt_f16_f32) { uint16_t d; asm("{ .reg .f16 t; cvt.rn.f16.f32 t, %1; mov.b16 %0, t; }" : "=h"(d) : "f"(in.fa)); return pair(d, 0x7c00); }
CASE(cvt_bf16x2_f32) { uint32_t d; asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(d) : "f"(in.fa), "f"(in.fb)); return pair(d, 0x7f80); }
CASE(ex2_of_whole_numbers) { uint32_t d; asm("ex2.approx.f16x2 %0, %1;" : "=r"(d) : "r"(0x40003c00 + in.a % 2 * 0x8000)); return d; }
CASE(vshl) { uint32_t d; asm("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b % 40), "r"(in.c)); return d; }
CASE(vshr) { uint32_t d; asm("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(d) : "r"(in.a), "r"(in.b % 40), "r"(in.c)); return d; }

// Results just below the least normal number.
CASE(flushed_product) { float d; asm("mul.rn.ftz.f32 %0, %1, %2;" : "=f"(d) : "f"(as<float>(0x00800000 + in.a % 4)), "f"(as<float>(0x3f800000 - in.b % 8))); return bits(d); }
CASE(flushed_fma) { float d; asm("fma.rp.ftz.f32 %0, %1, %2, 0f00000000;" : "=f"(d) : "f"(as<float>(0x00800000 + in.a % 4)), "f"(as<float>(0x3f800000 - in.b % 8))); return bits(d); }
CASE(flushed_quotient) { float d; asm("div.rn.ftz.f32 %0, %1, %2;" : "=f"(d) : "f"(as<float>(0x01000000 - in.a % 4)), "f"(as<float>(0x40000000 + in.b % 4))); return bits(d); }
CASE(flushed_double) { float d; asm("cvt.rn.ftz.f32.f64 %0, %1;" : "=f"(d) : "d"(as<double>(0x3810000000000000 - in.a % 16 * 0x8000000ull))); return bits(d); }

CASE(literals) { float d; asm("fma.rn.f32 %0, %1, 0f40490FDB, -1.5;" : "=f"(d) : "f"(in.fa)); return bits(d); }
CASE(floats_in_words) { uint32_t d; asm("max.f32 %0, %1, %2;" : "=r"(d) : "r"(in.a), "f"(in.fb)); return bits(as<float>(d)); }
CASE(pointers) { uint32_t* next; asm("add.u64 %0, %1, 4; cvta.to.global.u64 %0, %0;" : "=l"(next) : "l"(in.memory)); return *next; }
CASE(constant_operand) { int d; asm("mad.lo.s32 %0, %1, %2, -7;" : "=r"(d) : "r"(in.a), "n"(12)); return d; }
CASE(read_and_written) { asm("sub.u32 %0, %1, %0;" : "+r"(in.a) : "r"(in.b++)); return both(in.a, in.b); }
CASE(pack) { uint64_t d; asm("mov.b64 %0, {%2, %1};" : "=l"(d) : "r"(in.a), "r"(in.b)); return d; }
CASE(unpack) { int low, high; asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "d"(in.da)); return both(low, high); }
CASE(indices) { unsigned x, n; asm("mov.u32 %0, %%tid.x; mov.u32 %1, %nctaid.x;" : "=r"(x), "=r"(n)); return both(x, n + in.a); }

CASE(predicates) {
  uint32_t d = 5;
  asm("{\n\t.reg .pred p, q;\n\t.reg .b32 t<2>;  // two temporaries\n\t"
      "setp.lt.s32 p, %1, %2; setp.ge.f32 q, %3, 1.0; and.pred q, p, q; not.pred p, p;\n\t"
      "selp.b32 t0, %1, 9, q; shl.b32 t1, t0, 1; @p add.u32 %0, %0, t1; @!p xor.b32 %0, %0, t0;\n}"
      : "+r"(d) : "r"(in.a), "r"(in.b), "f"(in.fc));
  return d;
}

CASE(carries) {
  uint32_t low, middle, high;
  asm("add.cc.u32 %0, %3, %4; addc.cc.u32 %1, %4, %5; addc.u32 %2, 0, 0;"
      : "=&r"(low), "=&r"(middle), "=r"(high) : "r"(in.a), "r"(in.b), "r"(in.c));
  return both(both(low, middle), high);
}

CASE(borrows) {
  uint64_t low, middle, high;
  asm("sub.cc.u64 %0, %3, %4; subc.cc.u64 %1, %4, %5; subc.u64 %2, 0, 0;"
      : "=&l"(low), "=&l"(middle), "=l"(high) : "l"(in.la), "l"(in.lb), "l"(in.lc));
  return both(both(low, middle), high);
}

CASE(wide_product) {
  uint32_t low, high;
  asm("mad.lo.cc.u32 %0, %2, %3, %4; madc.hi.u32 %1, %2, %3, %4;" : "=&r"(low), "=r"(high) : "r"(in.a), "r"(in.b), "r"(in.c));
  return both(low, high);
}

CASE(loads) {
  uint32_t a, b, c, d;
  int byte;
  float real;
  asm volatile("ld.global.cg.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(in.memory) : "memory");
  asm volatile("ld.global.L1::no_allocate.s8 %0, [%1+5];" : "=r"(byte) : "l"(in.memory) : "memory");
  asm volatile("ld.acquire.gpu.b32 %0, [%1 + -4];" : "=f"(real) : "l"(in.memory + 2) : "memory");
  return both(both(both(a, b), both(c, d)), both(byte, bits(real)));
}

CASE(stores) {
  asm volatile("st.global.cs.v2.b32 [%2], {%0, %1};" ::"r"(in.c), "f"(in.fa), "l"(in.memory) : "memory");
  asm volatile("st.release.sys.global.u8 [%0+9], %1;" ::"l"(in.memory), "r"(in.c) : "memory");
  asm volatile("membar.gl;" ::: "memory");
  return both(both(in.memory[0], in.memory[1]), in.memory[2]);
}

CASE(atomics) {
  uint32_t old, other;
  asm volatile("atom.global.max.u32 %0, [%1], %2;" : "=r"(old) : "l"(in.memory), "r"(in.b) : "memory");
  asm volatile("atom.acq_rel.gpu.cas.b32 %0, [%1+4], %2, 3;" : "=r"(other) : "l"(in.memory), "r"(in.c) : "memory");
  asm volatile("red.relaxed.gpu.global.add.u32 [%0+8], 1;" ::"l"(in.memory) : "memory");
  return both(both(old, other), both(both(in.memory[0], in.memory[1]), in.memory[2]));
}

// The approximations are only close, so compare a few digits on operands far from a rounding boundary.
CASE(approximations) {
  float power, logarithm, root;
  asm("ex2.approx.ftz.f32 %0, %3; lg2.approx.f32 %1, %3; rsqrt.approx.f32 %2, %3;"
      : "=&f"(power), "=&f"(logarithm), "=f"(root) : "f"(in.a % 4 + 2.5f));
  return both(both(static_cast<int>(power * 100), static_cast<int>(logarithm * 100)), static_cast<int>(root * 100));
}

WARP_CASE(lanes) {
  unsigned lane, below, from, size;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%lanemask_lt; mov.u32 %1, %%lanemask_ge; mov.u32 %2, WARP_SZ;" : "=r"(below), "=r"(from), "=r"(size));
  return both(both(lane, below), both(from, size + in.thread));
}

WARP_CASE(shuffles) {
  float sum = in.a % 1000;
  uint32_t down, flipped, picked;
  asm volatile("{ .reg .f32 t; .reg .pred p; shfl.sync.up.b32 t|p, %0, 3, 0x1000, -1; @p add.f32 %0, %0, t; }" : "+f"(sum));
  asm volatile("shfl.sync.down.b32 %0, %1, %2, 0x181f, 0xffffffff;" : "=r"(down) : "r"(in.a), "r"(in.b % 9));
  asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 0x1f, 0xffffffff;" : "=r"(flipped) : "r"(in.a), "r"(in.b));
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 20, 0xffffffff;" : "=r"(picked) : "r"(in.a), "r"(in.b));
  return both(both(bits(sum), down), both(flipped, picked));
}

WARP_CASE(votes) {
  uint32_t ballot, any, sum, same;
  asm volatile("{ .reg .pred p, q; setp.ne.u32 p, %2, 0; vote.sync.ballot.b32 %0, !p, -1; vote.sync.any.pred q, p, -1;"
               "selp.u32 %1, 1, 0, q; }" : "=r"(ballot), "=r"(any) : "r"(static_cast<int>(in.thread == 40)));
  asm volatile("redux.sync.min.s32 %0, %1, 0xffffffff;" : "=r"(sum) : "r"(in.a));
  asm volatile("bar.warp.sync -1; match.any.sync.b32 %0, %1, -1; bar.sync 0;" : "=r"(same) : "r"(in.a % 3));
  return both(both(ballot, any), both(sum, same));
}
