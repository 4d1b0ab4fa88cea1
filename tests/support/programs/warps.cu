// Warp intrinsics, with full and partial masks, in blocks that do not fill their last wave.
#include <cuda_fp16.h>

#include "harness.cuh"

#define FULL 0xffffffffu
#define LANE (in.thread % 32)

enum Colour { red, green, blue };

WARP_CASE(size) { return in.thread / warpSize * 100 + in.thread % warpSize; }
WARP_CASE(shfl) { return __shfl_sync(FULL, in.a, in.b); }
WARP_CASE(shfl_up) { return __shfl_up_sync(FULL, in.a, in.b % 40); }
WARP_CASE(shfl_down) { return __shfl_down_sync(FULL, in.a, in.b % 40); }
WARP_CASE(shfl_xor) { return __shfl_xor_sync(FULL, in.a, in.b % 70); }

WARP_CASE(widths) {
  uint64_t all = 0;
  for (int width = 1; width <= 32; width *= 2) {
    all = both(all, __shfl_sync(FULL, in.a, in.b, width));
    all = both(all, __shfl_up_sync(FULL, in.a, in.b % 20, width));
    all = both(all, __shfl_down_sync(FULL, in.a, in.b % 20, width));
    all = both(all, __shfl_xor_sync(FULL, in.a, in.b % 32, width));
  }
  return all;
}

WARP_CASE(shfl_bool) { return sizeof(__shfl_sync(FULL, in.a > in.b, 3)) * 2 + __shfl_sync(FULL, in.a > in.b, in.c); }
WARP_CASE(shfl_short) { return __shfl_xor_sync(FULL, static_cast<short>(in.a), 5); }
WARP_CASE(shfl_enum) { return __shfl_xor_sync(FULL, static_cast<Colour>(in.a % 3), 9); }
WARP_CASE(shfl_long) { return __shfl_down_sync(FULL, static_cast<long>(in.la), 7); }
WARP_CASE(shfl_float) { return bits(__shfl_up_sync(FULL, in.fa, 2)); }
WARP_CASE(shfl_double) { return bits(__shfl_sync(FULL, in.da, 31)); }
WARP_CASE(shfl_half) { return as<uint16_t>(__shfl_xor_sync(FULL, as<__half, uint16_t>(in.ha), 16)); }
WARP_CASE(shfl_half2) { return as<uint32_t>(__shfl_down_sync(FULL, as<__half2>(in.ha), 1)); }

WARP_CASE(ballot) { return __ballot_sync(FULL, in.a & 4); }
WARP_CASE(any) { return __any_sync(FULL, in.thread == 40) != 0; }
WARP_CASE(all) { return __all_sync(FULL, in.thread != 3) != 0; }
WARP_CASE(uni) { return __uni_sync(FULL, in.thread > 40) != 0; }
BLOCK_CASE(active_in_a_short_warp, 44) { return __activemask() + in.thread; }

WARP_CASE(two_masks_at_once) {
  const unsigned mask = LANE < 12 ? 0x00000fff : 0xfffff000;
  const uint64_t votes = both(__ballot_sync(mask, in.a & 1), __all_sync(mask, LANE != 20) != 0);
  return both(votes, __reduce_add_sync(mask, in.a));
}

WARP_CASE(lanes_that_took_a_branch) {
  const unsigned mask = __ballot_sync(FULL, in.a & 1);
  if (!(in.a & 1)) return 0;
  uint64_t all = __shfl_sync(mask, in.b, __ffs(mask) - 1);
  all = both(all, __ballot_sync(mask, in.b & 1));
  all = both(all, __match_any_sync(mask, in.b % 3));
  return both(all, __reduce_min_sync(mask, static_cast<int>(in.c)));
}

WARP_CASE(only_the_second_warp) { return in.thread / 32 == 1 ? __shfl_sync(FULL, in.a, 0) : 0; }

WARP_CASE(match_any) { return __match_any_sync(FULL, in.a % 5); }
WARP_CASE(match_any_wide) { return __match_any_sync(FULL, static_cast<unsigned long long>(in.la % 3) << 40); }
WARP_CASE(match_any_zeros) { return __match_any_sync(FULL, in.a & 1 ? 0.0f : -0.0f); }

WARP_CASE(match_all) {
  int equal;
  const unsigned mask = __match_all_sync(FULL, in.thread / 48, &equal);
  return both(mask, equal);
}

WARP_CASE(reduce_add) { return __reduce_add_sync(FULL, static_cast<int>(in.a)); }
WARP_CASE(reduce_min) { return __reduce_min_sync(FULL, in.a); }
WARP_CASE(reduce_max) { return __reduce_max_sync(FULL, static_cast<int>(in.a)); }
WARP_CASE(reduce_and) { return __reduce_and_sync(FULL, in.a | in.b | in.c | in.ha); }
WARP_CASE(reduce_or) { return __reduce_or_sync(FULL, in.a & in.b & in.c & in.ha); }
WARP_CASE(reduce_xor) { return __reduce_xor_sync(FULL, in.a); }

WARP_CASE(syncwarp) {
  __shared__ unsigned slots[96];
  slots[in.thread] = in.a;
  __syncwarp();
  return slots[in.thread ^ 21];
}

#define SHUFFLE(direction) __shfl_##direction##_sync
WARP_CASE(pasted_name) { return SHUFFLE(up)(FULL, in.a, 1); }

CASE(first_set_bit) { return __ffsll(in.la); }
