// Groups that span several GPUs have no warps in them, so HIP's own serve.
// provides: cooperative_groups::multi_grid_group cooperative_groups::this_multi_grid
// requires: groups
#if defined(HIPIFY_AMD) && defined(HIPIFY_GROUPS) && !defined(HIPIFY_GROUPS_MULTI_GRID)
#define HIPIFY_GROUPS_MULTI_GRID

namespace hipify {
namespace cooperative_groups {
using ::cooperative_groups::multi_grid_group;
using ::cooperative_groups::this_multi_grid;
}  // namespace cooperative_groups
}  // namespace hipify

#endif
