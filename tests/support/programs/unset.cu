// One lane reserves slots for its whole warp, and the others never set the value that they receive.
#include <cooperative_groups.h>

#include "harness.cuh"

namespace cg = cooperative_groups;

// Each warp, and no more, adds 32 to the counter. Every lane must then learn the same first slot.
#define RESERVE(T, leader, hand_round)                                  \
  __shared__ unsigned counter;                                          \
  if (in.thread == 0) counter = 0;                                      \
  __syncthreads();                                                      \
  const int lane = in.thread % 32;                                      \
  T first;                                                              \
  if (lane == leader) first = atomicAdd(&counter, 32);                  \
  hand_round;                                                           \
  __syncthreads();                                                      \
  return counter * 100 + static_cast<int>(first) % 32

// Only the lane next to the leader gets its value; the second shuffle hands it on.
#define THEN_FROM(source) first = __shfl_sync(~0u, first, source)

WARP_CASE(indexed) { RESERVE(int, 3, first = __shfl_sync(~0u, first, 3)); }
WARP_CASE(wide) { RESERVE(long long, 3, first = __shfl_sync(~0u, first, 3)); }
WARP_CASE(narrow) { RESERVE(short, 3, first = __shfl_sync(~0u, first, 3)); }
WARP_CASE(up) { RESERVE(int, 3, first = __shfl_up_sync(~0u, first, 1); THEN_FROM(4)); }
WARP_CASE(down) { RESERVE(float, 3, first = __shfl_down_sync(~0u, first, 1); THEN_FROM(2)); }
WARP_CASE(flipped) { RESERVE(double, 3, first = __shfl_xor_sync(~0u, first, 1); THEN_FROM(2)); }

#define TILE cg::tiled_partition<32>(cg::this_thread_block())
WARP_CASE(tile) { RESERVE(int, 3, first = TILE.shfl(first, 3)); }
WARP_CASE(tile_up) { RESERVE(int, 3, first = TILE.shfl_up(first, 1); THEN_FROM(4)); }
WARP_CASE(tile_down) { RESERVE(int, 3, first = TILE.shfl_down(first, 1); THEN_FROM(2)); }
WARP_CASE(tile_flipped) { RESERVE(int, 3, first = TILE.shfl_xor(first, 1); THEN_FROM(2)); }
WARP_CASE(coalesced) { RESERVE(int, 3, __syncwarp(); first = cg::coalesced_threads().shfl(first, 3)); }

WARP_CASE(ptx) { RESERVE(int, 3, asm volatile("shfl.sync.idx.b32 %0, %0, 3, 31, -1;" : "+r"(first))); }
WARP_CASE(ptx_float) { RESERVE(float, 3, asm volatile("shfl.sync.idx.b32 %0, %0, 3, 31, -1;" : "+f"(first))); }
