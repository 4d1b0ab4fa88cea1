// The votes and shuffles of CUDA 8 and earlier, in which every active lane takes part.
// provides: hipify::ballot hipify::any hipify::all hipify::shfl hipify::shfl_up hipify::shfl_down hipify::shfl_xor
// requires: warp
#if defined(HIPIFY_BASE) && !defined(HIPIFY_WARP_MASKLESS)
#define HIPIFY_WARP_MASKLESS

namespace hipify {

HIPIFY_DEVICE unsigned ballot(int predicate) { return ballot_sync(activemask(), predicate); }
HIPIFY_DEVICE int any(int predicate) { return any_sync(activemask(), predicate); }
HIPIFY_DEVICE int all(int predicate) { return all_sync(activemask(), predicate); }

template <class T> HIPIFY_DEVICE Promoted<T> shfl(HIPIFY_MAYBE_UNSET T value, int lane, int width = 32) {
  return hipify::shfl_sync(activemask(), value, lane, width);
}

template <class T> HIPIFY_DEVICE Promoted<T> shfl_up(HIPIFY_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return hipify::shfl_up_sync(activemask(), value, delta, width);
}

template <class T> HIPIFY_DEVICE Promoted<T> shfl_down(HIPIFY_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  return hipify::shfl_down_sync(activemask(), value, delta, width);
}

template <class T> HIPIFY_DEVICE Promoted<T> shfl_xor(HIPIFY_MAYBE_UNSET T value, int flip, int width = 32) {
  return hipify::shfl_xor_sync(activemask(), value, flip, width);
}

}  // namespace hipify

#endif
