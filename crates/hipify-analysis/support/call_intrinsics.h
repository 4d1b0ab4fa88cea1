// Intrinsics whose HIP forms differ at the edges. Its conversions are casts, which are undefined where CUDA's saturate.
// provides: hipify::float2int_rn hipify::float2int_rd hipify::float2int_ru hipify::float2int_rz hipify::float2uint_rn
// provides: hipify::float2uint_rd hipify::float2uint_ru hipify::float2uint_rz hipify::float2ll_rn hipify::float2ll_rd
// provides: hipify::float2ll_ru hipify::float2ll_rz hipify::float2ull_rn hipify::float2ull_rd hipify::float2ull_ru
// provides: hipify::float2ull_rz hipify::double2int_rn hipify::double2int_rd hipify::double2int_ru
// provides: hipify::double2int_rz hipify::double2uint_rn hipify::double2uint_rd hipify::double2uint_ru
// provides: hipify::double2uint_rz hipify::double2ll_rn hipify::double2ll_rd hipify::double2ll_ru
// provides: hipify::double2ll_rz hipify::double2ull_rn hipify::double2ull_rd hipify::double2ull_ru
// provides: hipify::double2ull_rz hipify::saturatef hipify::sad hipify::umul24 hipify::fns
// provides: hipify::normf hipify::rnormf normf rnormf
// requires: exact_float
#if defined(HIPIFY_BASE) && !defined(HIPIFY_CALL_INTRINSICS)
#define HIPIFY_CALL_INTRINSICS

#ifdef HIPIFY_AMD
#define HIPIFY_ON_AMD(amd, nvidia) amd
#else
#define HIPIFY_ON_AMD(amd, nvidia) nvidia
#endif

#define HIPIFY_TO(Float, name, T, mode)                                              \
  HIPIFY_DEVICE T Float##2##name##_##mode(Float value) {                             \
    return HIPIFY_ON_AMD((to_integer<T, mode>), __##Float##2##name##_##mode)(value); \
  }
#define HIPIFY_MODES(Float, name, T) \
  HIPIFY_TO(Float, name, T, rn) HIPIFY_TO(Float, name, T, rd) HIPIFY_TO(Float, name, T, ru) HIPIFY_TO(Float, name, T, rz)
#define HIPIFY_INTEGER(name, T) HIPIFY_MODES(float, name, T) HIPIFY_MODES(double, name, T)

namespace hipify {

HIPIFY_INTEGER(int, int)
HIPIFY_INTEGER(uint, unsigned)
HIPIFY_INTEGER(ll, long long)
HIPIFY_INTEGER(ull, unsigned long long)

// HIP's keeps a NaN.
HIPIFY_DEVICE float saturatef(float value) { return HIPIFY_ON_AMD(unit_interval, __saturatef)(value); }

// HIP's subtracts as int, which may overflow.
HIPIFY_DEVICE unsigned sad(int a, int b, unsigned sum) {
  return HIPIFY_ON_AMD(__usad(a ^ 0x80000000u, b ^ 0x80000000u, sum), __sad(a, b, sum));
}

// HIP's return int.
HIPIFY_DEVICE unsigned umul24(unsigned a, unsigned b) { return __umul24(a, b); }
// A template, since older releases lack __fns.
template <class Mask> HIPIFY_DEVICE unsigned fns(Mask mask, unsigned base, int offset) { return __fns(mask, base, offset); }

// A double holds the square of any float.
HIPIFY_DEVICE double length_of(int count, const float* parts) {
  double sum = 0;
  for (int at = 0; at < count; ++at) sum += static_cast<double>(parts[at]) * parts[at];
  return ::sqrt(sum);
}
HIPIFY_DEVICE float normf(int count, const float* parts) { return static_cast<float>(length_of(count, parts)); }
HIPIFY_DEVICE float rnormf(int count, const float* parts) { return static_cast<float>(1 / length_of(count, parts)); }

}  // namespace hipify

#undef HIPIFY_ON_AMD
#undef HIPIFY_TO
#undef HIPIFY_MODES
#undef HIPIFY_INTEGER

#endif
