// Each case returns zero if the older spelling gives what the newer one does.
#include "harness.cuh"

#define FULL 0xffffffffu

WARP_CASE(maskless_shuffles) {
  unsigned faults = __shfl(in.a, in.b) != __shfl_sync(FULL, in.a, in.b);
  faults += __shfl_up(in.la, 3, 8) != __shfl_up_sync(FULL, in.la, 3, 8);
  faults += __shfl_down(in.a, 20) != __shfl_down_sync(FULL, in.a, 20);
  return faults + (__shfl_xor(in.a, 17) != __shfl_xor_sync(FULL, in.a, 17));
}

WARP_CASE(maskless_votes) {
  unsigned faults = __ballot(in.a & 1) != __ballot_sync(FULL, in.a & 1);
  faults += __any(in.thread == 40) != __any_sync(FULL, in.thread == 40);
  return faults + (__all(in.thread != 3) != __all_sync(FULL, in.thread != 3));
}

WARP_CASE(cub_helpers) {
  const unsigned lane = in.thread % 32, below = (1u << lane) - 1;
  unsigned faults = cub::LaneId() != lane || cub::WarpId() != in.thread / 32;
  faults += cub::LaneMaskLt() != below || cub::LaneMaskGe() != ~below;
  faults += cub::LaneMaskLe() != 2 * below + 1 || cub::LaneMaskGt() != ~(2 * below + 1);
  faults += cub::WarpMask<8>(lane / 8) != 0xffu << lane / 8 * 8;
  faults += static_cast<unsigned>(cub::WARP_BALLOT(in.a & 1, FULL)) != __ballot_sync(FULL, in.a & 1);
  faults += cub::WARP_ANY(in.thread == 40, FULL) != (in.thread / 32 == 1);
  return faults + (cub::WARP_ALL(in.thread != 3, FULL) != (in.thread >= 32));
}

static const bool host_agrees = [] {
  cudaDeviceProp device;
  int attribute = 0;
  harness::require(cudaGetDeviceProperties(&device, 0));
  harness::require(cudaDeviceGetAttribute(&attribute, cudaDevAttrWarpSize, 0));
  return printf("host %016x %x 0 0\n", device.warpSize - 32, attribute - 32) > 0;
}();
