// Which lanes of a 32-lane warp hold the same bits.
// provides: hipify::match_any_sync hipify::match_all_sync
// requires: warp
#if defined(HIPIFY_BASE) && !defined(HIPIFY_WARP_MATCH)
#define HIPIFY_WARP_MATCH

namespace hipify {

template <class T> HIPIFY_DEVICE unsigned match_any_sync(unsigned mask, T value) {
  using Bits = typename std::conditional<sizeof(Promoted<T>) == 8, unsigned long long, unsigned>::type;
  const Bits bits = hipify::bit_cast<Bits, Promoted<T>>(value);
#if !defined(HIPIFY_AMD) && __CUDA_ARCH__ >= 700
  return (__match_any_sync)(mask, bits);
#else
  // One round for each distinct value. No lane leaves early, since the others read from it.
  unsigned matching = 0;
  for (unsigned left = ballot_sync(mask, 1); left != 0;) {
    const bool equal = value_of_lane(mask, bits, top_bit(left)) == bits;
    const unsigned lanes = ballot_sync(mask, equal);
    matching = equal ? lanes : matching;
    left &= ~lanes;
  }
  return matching;
#endif
}

template <class T> HIPIFY_DEVICE unsigned match_all_sync(unsigned mask, T value, int* all_equal) {
  const unsigned members = ballot_sync(mask, 1);
  *all_equal = hipify::match_any_sync(mask, value) == members;
  return *all_equal ? members : 0;
}

}  // namespace hipify

#endif
