// CUB's votes and masks for 32-lane warps. hipCUB's span the whole wave.
// provides: hipify::WARP_BALLOT hipify::WARP_ANY hipify::WARP_ALL hipify::WarpMask
// requires: warp
#if defined(HIPIFY_BASE) && !defined(HIPIFY_WARP_CUB)
#define HIPIFY_WARP_CUB

namespace hipify {

HIPIFY_DEVICE int(WARP_BALLOT)(int predicate, unsigned mask) { return ballot_sync(mask, predicate); }
HIPIFY_DEVICE int(WARP_ANY)(int predicate, unsigned mask) { return any_sync(mask, predicate); }
HIPIFY_DEVICE int(WARP_ALL)(int predicate, unsigned mask) { return all_sync(mask, predicate); }

template <int Lanes> HIPIFY_ANYWHERE unsigned WarpMask(unsigned warp) {
  const bool shares_a_warp = Lanes < 32 && (Lanes & (Lanes - 1)) == 0;
  return ~0u >> (32 - Lanes) << (shares_a_warp ? warp * Lanes : 0);
}

}  // namespace hipify

#endif
