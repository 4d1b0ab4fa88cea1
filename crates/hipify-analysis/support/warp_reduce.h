// Integer reductions over any lanes of a 32-lane warp.
// provides: hipify::reduce_add_sync hipify::reduce_min_sync hipify::reduce_max_sync
// provides: hipify::reduce_and_sync hipify::reduce_or_sync hipify::reduce_xor_sync
// requires: warp
#if defined(HIPIFY_BASE) && !defined(HIPIFY_WARP_REDUCE)
#define HIPIFY_WARP_REDUCE

namespace hipify {

template <class T, class Combine> HIPIFY_DEVICE T reduce_lanes(unsigned mask, T value, Combine combine) {
  unsigned left = ballot_sync(mask, 1);
  if (left == ~0u) {
    for (int flip = 16; flip != 0; flip /= 2) value = combine(value, shfl_xor_sync(mask, value, flip));
    return value;
  }
  T total = value_of_lane(mask, value, top_bit(left));
  while (left ^= 1u << top_bit(left)) total = combine(total, value_of_lane(mask, value, top_bit(left)));
  return total;
}

#if !defined(HIPIFY_AMD) && __CUDA_ARCH__ >= 800
#define HIPIFY_REDUCTION(T, name, combined) \
  HIPIFY_DEVICE T name(unsigned mask, T value) { return __##name(mask, value); }
#else
#define HIPIFY_REDUCTION(T, name, combined)                                  \
  HIPIFY_DEVICE T name(unsigned mask, T value) {                             \
    return reduce_lanes(mask, value, [](T a, T b) -> T { return combined; }); \
  }
#endif
HIPIFY_REDUCTION(int, reduce_add_sync, static_cast<unsigned>(a) + b)
HIPIFY_REDUCTION(int, reduce_min_sync, a < b ? a : b)
HIPIFY_REDUCTION(int, reduce_max_sync, a > b ? a : b)
HIPIFY_REDUCTION(unsigned, reduce_add_sync, a + b)
HIPIFY_REDUCTION(unsigned, reduce_min_sync, a < b ? a : b)
HIPIFY_REDUCTION(unsigned, reduce_max_sync, a > b ? a : b)
HIPIFY_REDUCTION(unsigned, reduce_and_sync, a & b)
HIPIFY_REDUCTION(unsigned, reduce_or_sync, a | b)
HIPIFY_REDUCTION(unsigned, reduce_xor_sync, a ^ b)
#undef HIPIFY_REDUCTION

}  // namespace hipify

#endif
