// atomicCAS on 16 bits, and atomicAdd on half, bfloat16 and their pairs, through the surrounding word.
// requires: half_types
#if defined(HIPIFY_AMD) && !defined(HIPIFY_SHORT_ATOMICS)
#define HIPIFY_SHORT_ATOMICS

namespace hipify {

template <class T, class Update> HIPIFY_DEVICE T update_atomically(T* address, Update update) {
  using Bits = typename std::conditional<sizeof(T) == 2, uint16_t, uint32_t>::type;
  using Word = typename std::conditional<sizeof(T) <= 4, unsigned, void>::type;
  const unsigned offset = reinterpret_cast<uintptr_t>(address) % 4, shift = 8 * offset;
  Word* const word = reinterpret_cast<Word*>(reinterpret_cast<char*>(address) - offset);
  for (Word seen = *static_cast<volatile Word*>(word);;) {
    const Bits old = static_cast<Bits>(seen >> shift);
    const Word changes = old ^ hipify::bit_cast<Bits, T>(update(hipify::bit_cast<T>(old)));
    const Word found = atomicCAS(word, seen, seen ^ changes << shift);
    if (found == seen) return hipify::bit_cast<T>(old);
    seen = found;
  }
}

}  // namespace hipify

template <class T, class = typename std::enable_if<std::is_same<T, unsigned short>::value>::type>
HIPIFY_DEVICE T(atomicCAS)(T* address, typename hipify::same<T>::type expected, typename hipify::same<T>::type value) {
  return hipify::update_atomically(address, [=](T old) { return old == expected ? value : old; });
}

template <class T, class Half = typename hipify::half_type<T>::scalar, class... None>
HIPIFY_DEVICE T(atomicAdd)(T* address, typename hipify::same<T>::type value, None...) {
  return hipify::update_atomically(address, [=](T old) { return Half::narrowed(Half::widened(old) + Half::widened(value)); });
}

template <class Pair, class Half = typename hipify::half_type<Pair>::pair, class = void, class... None>
HIPIFY_DEVICE Pair(atomicAdd)(Pair* address, typename hipify::same<Pair>::type value, None...) {
  return hipify::update_atomically(address, [=](Pair old) {
    return Pair(Half::narrowed(Half::widened(hipify::low(old)) + Half::widened(hipify::low(value))),
                Half::narrowed(Half::widened(hipify::high(old)) + Half::widened(hipify::high(value))));
  });
}

#endif
