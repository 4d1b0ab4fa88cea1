// What the CPU model cannot run: hipCUB, the grid's barrier and the hardware's own built-ins.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cub/cub.cuh>

using namespace cooperative_groups;

__global__ void sum_rows(float* rows) {
  using Reduce = cub::WarpReduce<float>;
  using Load = cub::WarpLoad<float, 2>;
  static_assert(std::is_same<Reduce, cub::WarpReduce<float, 32>>::value, "a warp has 32 lanes");
  __shared__ Reduce::TempStorage sums[4];
  __shared__ Load::TempStorage loads[4];
  float items[2];
  Load(loads[cub::WarpId()]).Load(rows, items);
  rows[cub::LaneId()] = Reduce(sums[cub::WarpId()]).Sum(items[0]);
}

__device__ void wait_for(thread_group group) { group.sync(); }

__global__ void across_the_grid(float* values, __half2* pairs, const __nv_bfloat16* narrow, const __grid_constant__ int delay) {
  grid_group grid = this_grid();
  thread_block_tile<32> warp = tiled_partition<32>(this_thread_block());
  values[grid.thread_rank()] = reduce(warp, __bfloat162float(warp.shfl(__ldg(narrow), 0)), plus<float>());
  *pairs = __hmax2(__ldcs(pairs), __shfl_xor_sync(~0u, __ldcv(pairs), 1));
  wait_for(grid);
  sync(this_multi_grid());
  if (__isShared(values) || __isLocal(values)) __trap();
  __nanosleep(__nv_atomic_fetch_max(reinterpret_cast<int*>(values), delay, __NV_ATOMIC_RELAXED));
  __nv_atomic_add(values, 1.0f, __NV_ATOMIC_RELAXED);
  asm volatile("" : "+f"(*values));
  asm volatile("mov.u64 %0, %%clock64; prefetch.global.L2 [%1]; brkpt;" : "=l"(*(long*)values) : "l"(narrow));
}
