// Dot products of the bytes and half words of a word.
// provides: __dp4a __dp2a_lo __dp2a_hi
// requires: word_parts
#if defined(HIPIFY_AMD) && !defined(HIPIFY_DOT_PRODUCTS)
#define HIPIFY_DOT_PRODUCTS

// Each takes two words, or two vectors such as char4 and ushort2.
#define HIPIFY_DOT_PRODUCT(name, Signed, Unsigned, first)                                               \
  HIPIFY_FALLBACK HIPIFY_DEVICE int(name)(int a, int b, int sum) {                                      \
    return hipify::dot_product<Signed, int8_t>(a, b, first, sum);                                       \
  }                                                                                                     \
  HIPIFY_FALLBACK HIPIFY_DEVICE unsigned(name)(unsigned a, unsigned b, unsigned sum) {                  \
    return hipify::dot_product<Unsigned, uint8_t>(a, b, first, sum);                                    \
  }                                                                                                     \
  template <class A, class B,                                                                           \
            class Word = typename std::conditional<std::is_same<decltype(B::w), unsigned char>::value, \
                                                   unsigned, int>::type>                                \
  HIPIFY_DEVICE Word(name)(A a, B b, typename hipify::same<Word>::type sum) {                           \
    return (name)(hipify::bit_cast<Word>(a), hipify::bit_cast<Word>(b), sum);                           \
  }
HIPIFY_DOT_PRODUCT(__dp4a, int8_t, uint8_t, 0)
HIPIFY_DOT_PRODUCT(__dp2a_lo, int16_t, uint16_t, 0)
HIPIFY_DOT_PRODUCT(__dp2a_hi, int16_t, uint16_t, 2)
#undef HIPIFY_DOT_PRODUCT

#endif
