// A 32-bit word as a vector of 8-bit or 16-bit parts.
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_WORD_PARTS)
#define HIPIFY_WORD_PARTS

namespace hipify {

template <class Part> HIPIFY_ANYWHERE int part_of(unsigned word, unsigned index) {
  return static_cast<Part>(word >> (8 * sizeof(Part) * index));
}

template <class Part> HIPIFY_ANYWHERE unsigned placed(int value, unsigned index) {
  return static_cast<unsigned>(static_cast<typename std::make_unsigned<Part>::type>(value)) << (8 * sizeof(Part) * index);
}

template <class Part> HIPIFY_ANYWHERE int saturated(int value) {
  const int values = 1 << 8 * sizeof(Part), low = std::is_signed<Part>::value ? -values / 2 : 0;
  return clamped(value, low, low + values - 1);
}

// The parts of `a`, times as many bytes of `b` from `first` on, added to `sum`.
template <class A, class B> HIPIFY_ANYWHERE unsigned dot_product(unsigned a, unsigned b, unsigned first, unsigned sum) {
  for (unsigned at = 0; at < 4 / sizeof(A); ++at) sum += part_of<A>(a, at) * part_of<B>(b, first + at);
  return sum;
}

}  // namespace hipify

#endif
