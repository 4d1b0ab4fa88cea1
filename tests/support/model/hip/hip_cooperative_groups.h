// The little that the support code takes from HIP's groups. The model runs one block at a time.
#pragma once
#define HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H

#include <stdlib.h>

namespace cooperative_groups {
struct grid_group {
  bool is_valid() const { return false; }
  void sync() const { abort(); }
};
inline grid_group this_grid() { return {}; }
}  // namespace cooperative_groups
