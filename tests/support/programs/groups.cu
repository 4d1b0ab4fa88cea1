// Cooperative groups: tiles, coalesced groups, partitions and the collectives on them.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cooperative_groups/memcpy_async.h>

#include "harness.cuh"

namespace cg = cooperative_groups;

struct Best {
  float value;
  unsigned thread;
  short extra;
};

// Sums of these round differently in each order.
__device__ float addend(Input in) { return static_cast<float>(static_cast<int>(in.a)); }

template <class Group> __device__ uint64_t ranks(const Group& group) {
  return ((group.thread_rank() * 1000ull + group.size()) * 1000 + group.meta_group_rank()) * 1000 + group.meta_group_size();
}

template <class Group> __device__ uint64_t collectives(const Group& group, Input in) {
  uint64_t all = bits(cg::reduce(group, addend(in), cg::plus<float>()));
  all = both(all, cg::reduce(group, in.a, cg::less<unsigned>()));
  all = both(all, cg::reduce(group, static_cast<int>(in.a), cg::greater<int>()));
  all = both(all, cg::reduce(group, in.la, cg::bit_xor<uint64_t>()));
  all = both(all, bits(cg::inclusive_scan(group, addend(in))));
  all = both(all, bits(cg::exclusive_scan(group, addend(in))));
  all = both(all, cg::exclusive_scan(group, in.a, cg::bit_or<unsigned>()));
  all = both(all, group.shfl(in.b, group.size() - 1));
  return both(both(all, group.any(in.a % 16 == 0) != 0), group.all(in.a % 16 != 1) != 0);
}

template <class Group> __device__ uint64_t in_a_warp(const Group& group, Input in) {
  int equal;
  uint64_t all = both(group.ballot(in.b & 1), group.match_any(in.b % 3));
  all = both(all, group.match_all(in.thread / 40, equal));
  all = both(all, group.shfl_up(in.la, 3));
  all = both(all, group.shfl_down(Best{addend(in), in.thread, 1}, 2).thread);
  return both(both(all, equal), collectives(group, in));
}

WARP_CASE(block) {
  const cg::thread_block block = cg::this_thread_block();
  cg::sync(block);
  return both(block.thread_rank() + in.thread, block.num_threads() * 1000 + block.dim_threads().x + block.group_index().x);
}

WARP_CASE(grid) {
  const cg::grid_group grid = cg::this_grid();
  return both(grid.thread_rank() + in.thread, grid.num_threads() * 100 + grid.block_rank() * 10 + grid.num_blocks());
}

WARP_CASE(tile_32) {
  const cg::thread_block_tile<32> tile = cg::tiled_partition<32>(cg::this_thread_block());
  return both(ranks(tile), in_a_warp(tile, in));
}

WARP_CASE(tile_in_a_tile) {
  const auto tile = cg::tiled_partition<4>(cg::tiled_partition<16>(cg::this_thread_block()));
  return both(both(ranks(tile), tile.shfl_xor(in.a, 3)), in_a_warp(tile, in));
}

WARP_CASE(own_operator) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  return cg::reduce(tile, Best{addend(in), in.thread, 0}, [](Best a, Best b) { return a.value < b.value ? b : a; }).thread;
}

WARP_CASE(tile_of_run_time_size) {
  const cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), 16), part = cg::tiled_partition(tile, 2);
  part.sync();
  return both(tile.thread_rank() * 100 + tile.size(), part.thread_rank() * 100 + part.size() + in.thread);
}

WARP_CASE(coalesced) {
  if (in.a % 3 == 0) return 0;
  const cg::coalesced_group active = cg::coalesced_threads();
  return both(ranks(active), in_a_warp(active, in));
}

WARP_CASE(coalesced_whole_warp) { return in_a_warp(cg::coalesced_threads(), in); }

WARP_CASE(binary_partition) {
  const auto part = cg::binary_partition(cg::tiled_partition<32>(cg::this_thread_block()), in.thread < 64 && in.a & 1);
  return both(ranks(part), in_a_warp(part, in));
}

WARP_CASE(labeled_partition) {
  const auto part = cg::labeled_partition(cg::tiled_partition<16>(cg::this_thread_block()), in.a % 4);
  return both(part.thread_rank() * 100 + part.size(), both(part.meta_group_size(), in_a_warp(part, in)));
}

WARP_CASE(tiles_of_a_partition) {
  const auto part = cg::binary_partition(cg::tiled_partition<32>(cg::this_thread_block()), in.a & 1);
  const auto tile = cg::tiled_partition(part, 4);
  return both(ranks(tile), tile.shfl(in.b, 0));
}

WARP_CASE(one_for_all) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  return cg::invoke_one_broadcast(tile, [&] { return in.thread / 8; });
}

BLOCK_CASE(tile_64, 256) {
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  return both(ranks(tile), collectives(tile, in));
}

BLOCK_CASE(tile_128, 256) {
  __shared__ cg::block_tile_memory<256> scratch;
  const auto tile = cg::tiled_partition<128>(cg::this_thread_block(scratch));
  // Only one of the tiles takes part.
  return tile.meta_group_rank() == 0 ? 0 : both(ranks(tile), collectives(tile, in));
}

WARP_CASE(copy) {
  __shared__ uint32_t staged[4 * 96];
  const cg::thread_block block = cg::this_thread_block();
  block.sync();
  cg::memcpy_async(block, staged, in.memory - 4 * in.thread, sizeof staged);
  cg::wait(block);
  return staged[383 - in.thread * 3];
}
