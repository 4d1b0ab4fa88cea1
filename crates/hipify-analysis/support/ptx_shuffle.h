// PTX's shuffle, whose last operand packs a segment mask and a bounding lane.
// provides: hipify::ptx::shfl
// requires: ptx_registers warp
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_SHUFFLE)
#define HIPIFY_PTX_SHUFFLE

namespace hipify {
namespace ptx {

enum Shuffle { up, down, bfly, idx };

template <Shuffle Mode>
HIPIFY_DEVICE unsigned shfl(HIPIFY_MAYBE_UNSET unsigned value, unsigned operand, unsigned bounds, unsigned mask,
                            bool* in_range = nullptr) {
  const int self = lane_id(), step = operand & 31, segment = bounds >> 8 & 31;
  const int first = self & segment, bound = first | (bounds & 31 & ~segment);
  const int source = Mode == up ? self - step : Mode == down ? self + step : Mode == bfly ? self ^ step : first | (step & ~segment);
  const bool valid = Mode == up ? source >= bound : source <= bound;
  if (in_range) *in_range = valid;
  return value_of_lane(mask, value, valid ? source : self);
}

}  // namespace ptx
}  // namespace hipify

#endif
