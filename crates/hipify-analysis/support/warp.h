// CUDA's warps of 32 lanes. A wave of 64 lanes holds two, and each sees only its own half.
// provides: hipify::warp_size hipify::lane_id hipify::warp_id hipify::syncwarp hipify::activemask
// provides: hipify::lanemask_eq hipify::lanemask_lt hipify::lanemask_le hipify::lanemask_gt hipify::lanemask_ge
// provides: hipify::ballot_sync hipify::any_sync hipify::all_sync hipify::uni_sync
// provides: hipify::shfl_sync hipify::shfl_up_sync hipify::shfl_down_sync hipify::shfl_xor_sync
// requires: base
#if defined(__cplusplus) && !defined(HIPIFY_WARP_SIZE)
#define HIPIFY_WARP_SIZE
namespace hipify {
constexpr int warp_size = 32;
}
#endif

#if defined(HIPIFY_BASE) && !defined(HIPIFY_WARP)
#define HIPIFY_WARP

namespace hipify {

HIPIFY_DEVICE unsigned thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

#ifdef HIPIFY_AMD
HIPIFY_DEVICE unsigned lane_id() { return __lane_id() % 32; }

HIPIFY_DEVICE unsigned ballot_sync(unsigned mask, int predicate) {
  return static_cast<unsigned>((__ballot)(predicate) >> (__lane_id() & 32)) & mask;
}

HIPIFY_DEVICE unsigned activemask() { return ballot_sync(~0u, 1); }

// The lanes of a wave run in lock step, so it is enough to order their memory accesses.
HIPIFY_DEVICE void syncwarp(unsigned = ~0u) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

HIPIFY_DEVICE int word_of_lane(unsigned, int word, int lane) { return (__shfl)(word, lane, 32); }
#else
HIPIFY_DEVICE unsigned lane_id() { return thread_in_block() % 32; }
HIPIFY_DEVICE unsigned ballot_sync(unsigned mask, int predicate) { return (__ballot_sync)(mask, predicate); }
HIPIFY_DEVICE unsigned activemask() { return (__activemask)(); }
HIPIFY_DEVICE void syncwarp(unsigned mask = ~0u) { (__syncwarp)(mask); }
HIPIFY_DEVICE int word_of_lane(unsigned mask, int word, int lane) { return (__shfl_sync)(mask, word, lane, 32); }
#endif

HIPIFY_DEVICE unsigned warp_id() { return thread_in_block() / 32; }

HIPIFY_DEVICE unsigned lanemask_eq() { return 1u << lane_id(); }
HIPIFY_DEVICE unsigned lanemask_lt() { return lanemask_eq() - 1; }
HIPIFY_DEVICE unsigned lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPIFY_DEVICE unsigned lanemask_gt() { return ~lanemask_le(); }
HIPIFY_DEVICE unsigned lanemask_ge() { return ~lanemask_lt(); }

HIPIFY_DEVICE int any_sync(unsigned mask, int predicate) { return ballot_sync(mask, predicate) != 0; }
HIPIFY_DEVICE int all_sync(unsigned mask, int predicate) { return ballot_sync(mask, !predicate) == 0; }
HIPIFY_DEVICE int uni_sync(unsigned mask, int predicate) {
  const int none = !any_sync(mask, predicate);
  return all_sync(mask, predicate) | none;
}

template <class T> HIPIFY_DEVICE T value_of_lane(unsigned mask, HIPIFY_MAYBE_UNSET T value, int lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  for (int& word : words) word = word_of_lane(mask, word, lane);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

// As with CUDA's overloads, bool, char, short and enumerations come back as int.
template <class T, bool = std::is_class<T>::value> struct promoted { using type = decltype(+T()); };
template <class T> struct promoted<T, true> { using type = T; };
template <class T> using Promoted = typename promoted<T>::type;

// A shuffle stays in a segment of `width` lanes, and heeds five bits of its operand.
HIPIFY_DEVICE int first_of_segment(int width) { return lane_id() & (32 - width); }
HIPIFY_DEVICE int last_of_segment(int width) { return first_of_segment(width) | (31 & ~(32 - width)); }

template <class T>
HIPIFY_DEVICE Promoted<T> shfl_sync(unsigned mask, HIPIFY_MAYBE_UNSET T value, int lane, int width = 32) {
  return value_of_lane<Promoted<T>>(mask, value, first_of_segment(width) | (lane & 31 & ~(32 - width)));
}

template <class T>
HIPIFY_DEVICE Promoted<T> shfl_up_sync(unsigned mask, HIPIFY_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  const int self = lane_id(), source = self - static_cast<int>(delta & 31);
  return value_of_lane<Promoted<T>>(mask, value, source < first_of_segment(width) ? self : source);
}

template <class T>
HIPIFY_DEVICE Promoted<T> shfl_down_sync(unsigned mask, HIPIFY_MAYBE_UNSET T value, unsigned delta, int width = 32) {
  const int self = lane_id(), source = self + static_cast<int>(delta & 31);
  return value_of_lane<Promoted<T>>(mask, value, source > last_of_segment(width) ? self : source);
}

template <class T>
HIPIFY_DEVICE Promoted<T> shfl_xor_sync(unsigned mask, HIPIFY_MAYBE_UNSET T value, int flip, int width = 32) {
  const int self = lane_id(), source = self ^ (flip & 31);
  return value_of_lane<Promoted<T>>(mask, value, source > last_of_segment(width) ? self : source);
}

}  // namespace hipify

#endif
