// Groups that span several GPUs have no warps in them, so HIP's own serve.
// provides: cooperative_groups::multi_grid_group cooperative_groups::this_multi_grid
// requires: groups
#if defined(HIPIFY_AMD) && defined(HIPIFY_GROUPS) && !defined(HIPIFY_GROUPS_MULTI_GRID)
#define HIPIFY_GROUPS_MULTI_GRID

namespace hipify {
namespace cooperative_groups {

// A type of HIP's namespace would bring its `sync` into calls without a qualifier.
class multi_grid_group {
  static HIPIFY_DEVICE ::cooperative_groups::multi_grid_group of_hip() { return ::cooperative_groups::this_multi_grid(); }

 public:
  HIPIFY_DEVICE bool is_valid() const { return of_hip().is_valid(); }
  HIPIFY_DEVICE void sync() const { of_hip().sync(); }
  HIPIFY_DEVICE unsigned long long size() const { return of_hip().size(); }
  HIPIFY_DEVICE unsigned long long num_threads() const { return size(); }
  HIPIFY_DEVICE unsigned long long thread_rank() const { return of_hip().thread_rank(); }
  HIPIFY_DEVICE unsigned grid_rank() const { return of_hip().grid_rank(); }
  HIPIFY_DEVICE unsigned num_grids() const { return of_hip().num_grids(); }
};

HIPIFY_DEVICE multi_grid_group this_multi_grid() { return {}; }

}  // namespace cooperative_groups
}  // namespace hipify

#endif
