// Cooperative groups with CUDA's members and 32-lane warps. HIP's own lack members, and their
// coalesced groups and masks span the wave.
// provides: hipify::cooperative_groups
// requires: warp warp_match
// extends: cooperative groups
#if defined(HIPIFY_BASE) && defined(HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H) && !defined(HIPIFY_GROUPS)
#define HIPIFY_GROUPS

#ifndef HIPIFY_AMD
namespace hipify {
namespace cooperative_groups = ::cooperative_groups;
}
#else
namespace hipify {
namespace cooperative_groups {

class thread_group {
 public:
  HIPIFY_DEVICE unsigned long long num_threads() const {
    return kind_ == lanes ? __popc(mask_) : block_size() * (kind_ == grid ? grid_blocks() : 1);
  }
  HIPIFY_DEVICE unsigned long long size() const { return num_threads(); }
  HIPIFY_DEVICE unsigned long long thread_rank() const {
    if (kind_ == lanes) return __popc(mask_ & lanemask_lt());
    return thread_in_block() + block_size() * (kind_ == grid ? block_in_grid() : 0);
  }
  HIPIFY_DEVICE void sync() const {
    if (kind_ == lanes) syncwarp(mask_);
    if (kind_ == block) __syncthreads();
    if (kind_ == grid) ::cooperative_groups::this_grid().sync();
  }
  HIPIFY_DEVICE unsigned get_type() const { return kind_; }

 protected:
  // With CUDA's numbers.
  enum Kind { lanes = 1, grid = 3, block = 4 };
  HIPIFY_DEVICE explicit thread_group(Kind kind, unsigned mask = 0) : kind_(kind), mask_(mask) {}

  static HIPIFY_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
  static HIPIFY_DEVICE unsigned long long grid_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static HIPIFY_DEVICE unsigned long long block_in_grid() {
    return blockIdx.x + 1ull * gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  }

  Kind kind_;
  unsigned mask_;
  friend struct partitions;
};

class thread_block : public thread_group {
 public:
  HIPIFY_DEVICE thread_block() : thread_group(block) {}
  static HIPIFY_DEVICE void sync() { __syncthreads(); }
  static HIPIFY_DEVICE unsigned num_threads() { return block_size(); }
  static HIPIFY_DEVICE unsigned size() { return block_size(); }
  static HIPIFY_DEVICE unsigned thread_rank() { return thread_in_block(); }
  static HIPIFY_DEVICE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPIFY_DEVICE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static HIPIFY_DEVICE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static HIPIFY_DEVICE dim3 group_dim() { return dim_threads(); }

  // Every thread that arrives must also wait, so the whole barrier can stand at the wait.
  struct arrival_token {};
  static HIPIFY_DEVICE arrival_token barrier_arrive() { return {}; }
  static HIPIFY_DEVICE void barrier_wait(arrival_token&&) { sync(); }
};

class grid_group : public thread_group {
 public:
  HIPIFY_DEVICE grid_group() : thread_group(grid) {}
  HIPIFY_DEVICE bool is_valid() const { return ::cooperative_groups::this_grid().is_valid(); }
  static HIPIFY_DEVICE unsigned long long num_threads() { return block_size() * grid_blocks(); }
  static HIPIFY_DEVICE unsigned long long size() { return num_threads(); }
  static HIPIFY_DEVICE unsigned long long thread_rank() { return thread_in_block() + block_size() * block_in_grid(); }
  static HIPIFY_DEVICE unsigned long long num_blocks() { return grid_blocks(); }
  static HIPIFY_DEVICE unsigned long long block_rank() { return block_in_grid(); }
  static HIPIFY_DEVICE dim3 block_index() { return thread_block::group_index(); }
  static HIPIFY_DEVICE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static HIPIFY_DEVICE dim3 group_dim() { return dim_blocks(); }
  static HIPIFY_DEVICE dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static HIPIFY_DEVICE dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }

  struct arrival_token {};
  static HIPIFY_DEVICE arrival_token barrier_arrive() { return {}; }
  HIPIFY_DEVICE void barrier_wait(arrival_token&&) const { sync(); }
};

// Any lanes of one warp, ranked from the lowest.
class coalesced_group : public thread_group {
 public:
  HIPIFY_DEVICE coalesced_group(unsigned mask, unsigned meta_rank, unsigned meta_size)
      : thread_group(lanes, mask), meta_rank_(meta_rank), meta_size_(meta_size) {}
  HIPIFY_DEVICE void sync() const { syncwarp(mask_); }
  HIPIFY_DEVICE unsigned num_threads() const { return __popc(mask_); }
  HIPIFY_DEVICE unsigned size() const { return num_threads(); }
  HIPIFY_DEVICE unsigned thread_rank() const { return __popc(mask_ & lanemask_lt()); }
  HIPIFY_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
  HIPIFY_DEVICE unsigned meta_group_size() const { return meta_size_; }

  template <class T>
  HIPIFY_DEVICE T shfl(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned rank) const {
    return hipify::value_of_lane(mask_, value, lane_of(rank % size()));
  }
  template <class T>
  HIPIFY_DEVICE T shfl_up(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  HIPIFY_DEVICE T shfl_down(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  HIPIFY_DEVICE int any(int predicate) const { return any_sync(mask_, predicate); }
  HIPIFY_DEVICE int all(int predicate) const { return all_sync(mask_, predicate); }
  HIPIFY_DEVICE unsigned ballot(int predicate) const { return ranks_of(ballot_sync(mask_, predicate)); }
  template <class T> HIPIFY_DEVICE unsigned match_any(T value) const {
    return ranks_of(hipify::match_any_sync(mask_, value));
  }
  template <class T> HIPIFY_DEVICE unsigned match_all(T value, int& all_equal) const {
    return ranks_of(hipify::match_all_sync(mask_, value, &all_equal));
  }

 private:
  HIPIFY_DEVICE int lane_of(unsigned rank) const {
    int lane = 0;
    for (int step = 16; step != 0; step /= 2) {
      const unsigned below = __popc(mask_ & ((1u << (lane + step)) - 1));
      lane += below <= rank ? step : 0;
    }
    return lane;
  }

  HIPIFY_DEVICE unsigned ranks_of(unsigned chosen) const {
    const unsigned lowest = mask_ & (0 - mask_);
    if (((mask_ + lowest) & mask_) == 0) return chosen >> top_bit(lowest);
    unsigned ranks = 0;
    for (; chosen != 0; chosen &= chosen - 1) ranks |= 1u << __popc(mask_ & (chosen - 1) & ~chosen);
    return ranks;
  }

  unsigned meta_rank_, meta_size_;
};

template <unsigned Size, bool = (Size > 32)> class tile;

template <unsigned Size> class tile<Size, false> : public coalesced_group {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");

 public:
  template <class Parent>
  HIPIFY_DEVICE tile(const Parent&, unsigned meta_rank, unsigned meta_size)
      : coalesced_group(~0u >> (32 - Size) << first_of_segment(Size), meta_rank, meta_size) {}
  static constexpr HIPIFY_ANYWHERE unsigned num_threads() { return Size; }
  static constexpr HIPIFY_ANYWHERE unsigned size() { return Size; }
  static HIPIFY_DEVICE unsigned thread_rank() { return lane_id() % Size; }

  template <class T>
  HIPIFY_DEVICE T shfl(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET int rank) const {
    return static_cast<T>(hipify::shfl_sync(mask_, value, rank, Size));
  }
  template <class T>
  HIPIFY_DEVICE T shfl_up(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return static_cast<T>(hipify::shfl_up_sync(mask_, value, delta, Size));
  }
  template <class T>
  HIPIFY_DEVICE T shfl_down(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return static_cast<T>(hipify::shfl_down_sync(mask_, value, delta, Size));
  }
  template <class T>
  HIPIFY_DEVICE T shfl_xor(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned flip) const {
    return static_cast<T>(hipify::shfl_xor_sync(mask_, value, flip, Size));
  }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_block_tile<Size> {
 public:
  HIPIFY_DEVICE explicit thread_block_tile(const tile<Size>& group) : thread_block_tile<Size>(group) {}
};

template <unsigned Size> class thread_block_tile<Size, void> : public tile<Size> {
 public:
  HIPIFY_DEVICE explicit thread_block_tile(const tile<Size>& group) : tile<Size>(group) {}
};

struct partitions {
  static HIPIFY_DEVICE coalesced_group by_rank(const thread_group& parent, unsigned size) {
    const unsigned rank = parent.thread_rank(), threads = parent.size();
    const unsigned index = rank / size, count = (threads + size - 1) / size;
    if (parent.kind_ != thread_group::lanes) {
      const unsigned members = clamped(threads - index * size, 1u, size);
      return coalesced_group(~0u >> (32 - members) << first_of_segment(size), index, count);
    }
    unsigned members = 0;
    for (unsigned left = parent.mask_, at = 0; left != 0; left &= left - 1, ++at) {
      members |= at / size == index ? left & (0 - left) : 0;
    }
    return coalesced_group(members, index, count);
  }

  static HIPIFY_DEVICE coalesced_group by_truth(const coalesced_group& parent, bool truth) {
    const unsigned chosen = ballot_sync(parent.mask_, truth);
    const unsigned members = truth ? chosen : parent.mask_ & ~chosen;
    const bool split = members != parent.mask_;
    return coalesced_group(members, split && truth, split ? 2 : 1);
  }

  template <class Label> static HIPIFY_DEVICE coalesced_group by_label(const coalesced_group& parent, Label label) {
    const unsigned members = hipify::match_any_sync(parent.mask_, label), leader = members & (0 - members);
    const unsigned leaders = ballot_sync(parent.mask_, leader == lanemask_eq());
    return coalesced_group(members, __popc(leaders & (leader - 1)), __popc(leaders));
  }
};

HIPIFY_DEVICE thread_block this_thread_block() { return {}; }
HIPIFY_DEVICE grid_group this_grid() { return {}; }
HIPIFY_DEVICE coalesced_group coalesced_threads() { return coalesced_group(activemask(), 0, 1); }

template <unsigned Size, class Parent>
HIPIFY_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  const unsigned rank = parent.thread_rank(), threads = parent.size();
  return thread_block_tile<Size, Parent>(tile<Size>(parent, rank / Size, (threads + Size - 1) / Size));
}

HIPIFY_DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>(tile<1>(thread_block(), 0, 1)); }

HIPIFY_DEVICE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  return partitions::by_rank(parent, size);
}

HIPIFY_DEVICE coalesced_group binary_partition(const coalesced_group& parent, bool truth) {
  return partitions::by_truth(parent, truth);
}

HIPIFY_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, bool label) {
  return partitions::by_truth(parent, label);
}

template <class Label> HIPIFY_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return partitions::by_label(parent, label);
}

template <class Group> HIPIFY_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> HIPIFY_DEVICE void synchronize(const Group& group) { group.sync(); }
template <class Group> HIPIFY_DEVICE unsigned long long thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> HIPIFY_DEVICE unsigned long long group_size(const Group& group) { return group.size(); }

}  // namespace cooperative_groups
}  // namespace hipify
#endif

#endif
