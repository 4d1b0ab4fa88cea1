// Reductions, scans and collective copies for cooperative groups. Values are combined in CUDA's
// order, so floating-point sums keep their bits.
// provides: cooperative_groups::reduce cooperative_groups::inclusive_scan cooperative_groups::exclusive_scan
// provides: cooperative_groups::plus cooperative_groups::less cooperative_groups::greater
// provides: cooperative_groups::bit_and cooperative_groups::bit_or cooperative_groups::bit_xor
// provides: cooperative_groups::invoke_one cooperative_groups::invoke_one_broadcast
// provides: cooperative_groups::memcpy_async cooperative_groups::wait cooperative_groups::wait_prior
// requires: base
// extends: cooperative groups
#if defined(HIPIFY_BASE) && defined(HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H) && !defined(HIPIFY_GROUP_ALGORITHMS)
#define HIPIFY_GROUP_ALGORITHMS

#ifndef HIPIFY_AMD
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#else
namespace hipify {
namespace group_algorithms {

#define HIPIFY_OPERATOR(name, result)                           \
  template <class T> struct name {                              \
    HIPIFY_DEVICE T operator()(T a, T b) const { return result; } \
  };
HIPIFY_OPERATOR(plus, a + b)
HIPIFY_OPERATOR(less, b < a ? b : a)
HIPIFY_OPERATOR(greater, a < b ? b : a)
HIPIFY_OPERATOR(bit_and, a & b)
HIPIFY_OPERATOR(bit_or, a | b)
HIPIFY_OPERATOR(bit_xor, a ^ b)
#undef HIPIFY_OPERATOR

// The collectives of a group whose threads can shuffle. HIP's own groups shuffle only numbers.
template <class Group, class = void> struct collectives {
  template <class T> static HIPIFY_DEVICE T of_rank(const Group& group, T value, unsigned rank) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (int& word : words) word = group.shfl(word, rank);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }

  template <class T, class Op> static HIPIFY_DEVICE T inclusive(const Group& group, T value, Op& op) {
    const unsigned rank = group.thread_rank();
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
      const T earlier = of_rank(group, value, distance <= rank ? rank - distance : rank);
      if (distance <= rank) value = op(value, earlier);
    }
    return value;
  }

  template <class T, class Op> static HIPIFY_DEVICE T exclusive(const Group& group, T value, Op& op) {
    const unsigned rank = group.thread_rank();
    const T previous = of_rank(group, inclusive(group, value, op), rank == 0 ? 0 : rank - 1);
    return rank == 0 ? T() : previous;
  }

  template <class T, class Op> static HIPIFY_DEVICE T total(const Group& group, T value, Op& op) {
    if (!is_tile(&group) && group.size() != 32) return of_rank(group, inclusive(group, value, op), group.size() - 1);
    for (unsigned flip = group.size() / 2; flip != 0; flip /= 2) {
      value = op(value, of_rank(group, value, group.thread_rank() ^ flip));
    }
    return value;
  }

 private:
  template <template <unsigned, class> class Tile, unsigned Size, class Parent>
  static HIPIFY_DEVICE bool is_tile(const Tile<Size, Parent>*) { return true; }
  static HIPIFY_DEVICE bool is_tile(const void*) { return false; }
};

template <class Group, class T, class Op> HIPIFY_DEVICE T reduce(const Group& group, T value, Op&& op) {
  return collectives<Group>::total(group, value, op);
}

template <class Group, class T, class Op = plus<T>>
HIPIFY_DEVICE T inclusive_scan(const Group& group, T value, Op&& op = Op()) {
  return collectives<Group>::inclusive(group, value, op);
}

template <class Group, class T, class Op = plus<T>>
HIPIFY_DEVICE T exclusive_scan(const Group& group, T value, Op&& op = Op()) {
  return collectives<Group>::exclusive(group, value, op);
}

template <class Group, class Function, class... Args>
HIPIFY_DEVICE void invoke_one(const Group& group, Function&& function, Args&&... args) {
  if (group.thread_rank() == 0) function(static_cast<Args&&>(args)...);
}

template <class Group, class Function, class... Args>
HIPIFY_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Args&&... args) ->
    typename std::decay<decltype(function(static_cast<Args&&>(args)...))>::type {
  typename std::decay<decltype(function(static_cast<Args&&>(args)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Args&&>(args)...);
  return collectives<Group>::of_rank(group, result, 0);
}

// A copy that has ended before anyone waits for it.
template <class Group> HIPIFY_DEVICE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
  typedef unsigned __attribute__((may_alias)) Word;
  const bool aligned = (reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from)) % sizeof(Word) == 0;
  const size_t words = aligned ? bytes / sizeof(Word) : 0;
  for (size_t at = group.thread_rank(); at < words; at += group.size()) {
    static_cast<Word*>(to)[at] = static_cast<const Word*>(from)[at];
  }
  for (size_t at = words * sizeof(Word) + group.thread_rank(); at < bytes; at += group.size()) {
    static_cast<char*>(to)[at] = static_cast<const char*>(from)[at];
  }
}

template <class Group, class T>
HIPIFY_DEVICE void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count) {
  group_algorithms::memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <class Group> HIPIFY_DEVICE auto wait(const Group& group) -> decltype(group.sync()) { group.sync(); }
template <unsigned Pending, class Group> HIPIFY_DEVICE void wait_prior(const Group& group) { group.sync(); }

}  // namespace group_algorithms

namespace cooperative_groups {
using namespace group_algorithms;
}
}  // namespace hipify

// A qualified name looks here only if HIP's namespace lacks it.
namespace cooperative_groups {
using namespace hipify::group_algorithms;
}
#endif

#endif
