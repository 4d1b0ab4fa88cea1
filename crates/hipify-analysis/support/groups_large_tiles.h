// Tiles of several warps, which meet in shared memory.
// provides: cooperative_groups::block_tile_memory
// requires: groups group_algorithms
#if defined(HIPIFY_AMD) && defined(HIPIFY_GROUPS) && !defined(HIPIFY_GROUPS_LARGE_TILES)
#define HIPIFY_GROUPS_LARGE_TILES

namespace hipify {
namespace cooperative_groups {

// The tiles bring their own memory.
template <unsigned...> struct block_tile_memory {};
template <unsigned... Sizes> HIPIFY_DEVICE thread_block this_thread_block(block_tile_memory<Sizes...>&) { return {}; }

template <unsigned Size> class tile<Size, true> {
  static_assert(Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");

 public:
  template <class Parent>
  HIPIFY_DEVICE tile(const Parent& parent, unsigned meta_rank, unsigned meta_size)
      : meta_rank_(meta_rank), meta_size_(meta_size) {
    parent.sync();
    if (thread_rank() == 0) *arrivals() = 0;
    parent.sync();
  }
  static constexpr HIPIFY_ANYWHERE unsigned num_threads() { return Size; }
  static constexpr HIPIFY_ANYWHERE unsigned size() { return Size; }
  static HIPIFY_DEVICE unsigned thread_rank() { return thread_in_block() % Size; }
  HIPIFY_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
  HIPIFY_DEVICE unsigned meta_group_size() const { return meta_size_; }

  // A wave lies wholly in one tile, so no lane waits for a lane of its own wave.
  static HIPIFY_DEVICE void sync() {
    __threadfence_block();
    const unsigned goal = (atomicAdd(arrivals(), 1u) | (Size - 1)) + 1;
    while (static_cast<int>(*static_cast<volatile unsigned*>(arrivals()) - goal) < 0) syncwarp();
    __threadfence_block();
  }

  // One lane of each warp offers a value; each thread gets that of the tile's warp `warp`.
  template <class T> static HIPIFY_DEVICE T of_warp(HIPIFY_MAYBE_UNSET T value, unsigned offering_lane, unsigned warp) {
    __shared__ unsigned slots[32][(sizeof(T) + 3) / 4];
    if (lane_id() == offering_lane) __builtin_memcpy(slots[warp_id()], &value, sizeof(T));
    sync();
    __builtin_memcpy(static_cast<void*>(&value), slots[warp_id() - thread_rank() / 32 + warp], sizeof(T));
    sync();
    return value;
  }

  template <class T>
  HIPIFY_DEVICE T shfl(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned rank) const {
    return of_warp(value, rank % 32, rank % Size / 32);
  }
  HIPIFY_DEVICE int any(int predicate) const {
    return any_sync(~0u, of_warp(any_sync(~0u, predicate), 0, lane_id() % (Size / 32)));
  }
  HIPIFY_DEVICE int all(int predicate) const { return !any(!predicate); }

 private:
  static HIPIFY_DEVICE unsigned* arrivals() {
    __shared__ unsigned counts[1024 / Size];
    return &counts[thread_in_block() / Size];
  }

  unsigned meta_rank_, meta_size_;
};

// The names of CUDA 11.
namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
}  // namespace experimental

}  // namespace cooperative_groups

namespace group_algorithms {

// First within each warp, and then over the warps' results, which neighbouring lanes take up.
template <unsigned Size, class Parent>
struct collectives<cooperative_groups::thread_block_tile<Size, Parent>, typename std::enable_if<(Size > 32)>::type> {
  using Tile = cooperative_groups::tile<Size>;
  static constexpr unsigned warps = Size / 32;

  template <unsigned Lanes> static HIPIFY_DEVICE cooperative_groups::thread_block_tile<Lanes> lanes() {
    return cooperative_groups::tiled_partition<Lanes>(cooperative_groups::thread_block());
  }

  template <class T> static HIPIFY_DEVICE T of_rank(const Tile& tile, T value, unsigned rank) {
    return tile.shfl(value, rank);
  }

  template <class T, class Op> static HIPIFY_DEVICE T total(const Tile&, T value, Op& op) {
    const T of_a_warp = Tile::of_warp(group_algorithms::reduce(lanes<32>(), value, op), 0, lane_id() % warps);
    return group_algorithms::reduce(lanes<warps>(), of_a_warp, op);
  }

  template <class T, class Op> static HIPIFY_DEVICE T inclusive(const Tile&, T value, Op& op) {
    const T in_warp = group_algorithms::inclusive_scan(lanes<32>(), value, op), before = earlier_warps(in_warp, op);
    return Tile::thread_rank() < 32 ? in_warp : op(in_warp, before);
  }

  template <class T, class Op> static HIPIFY_DEVICE T exclusive(const Tile&, T value, Op& op) {
    const T in_warp = group_algorithms::inclusive_scan(lanes<32>(), value, op), before = earlier_warps(in_warp, op);
    const T previous = lanes<32>().shfl_up(in_warp, 1);
    return lane_id() == 0 ? before : Tile::thread_rank() < 32 ? previous : op(previous, before);
  }

  template <class T, class Op> static HIPIFY_DEVICE T earlier_warps(T in_warp, Op& op) {
    const T sums = group_algorithms::exclusive_scan(lanes<warps>(), Tile::of_warp(in_warp, 31, lane_id() % warps), op);
    return lanes<warps>().shfl(sums, Tile::thread_rank() / 32);
  }
};

}  // namespace group_algorithms
}  // namespace hipify

#endif
