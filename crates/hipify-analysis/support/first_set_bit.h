// __ffsll for uint64_t, size_t and narrower types, between which HIP's two overloads cannot choose.
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_FIRST_SET_BIT)
#define HIPIFY_FIRST_SET_BIT

template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
HIPIFY_DEVICE int(__ffsll)(T bits) {
  return __builtin_ffsll(static_cast<long long>(bits));
}

#endif
