// Arithmetic on the four bytes or the two half words of a word.
// provides: __vabs2 __vabs4 __vabsss2 __vabsss4 __vneg2 __vneg4 __vnegss2 __vnegss4 __vadd2 __vadd4 __vaddss2
// provides: __vaddss4 __vaddus2 __vaddus4 __vsub2 __vsub4 __vsubss2 __vsubss4 __vsubus2 __vsubus4 __vabsdiffs2
// provides: __vabsdiffs4 __vabsdiffu2 __vabsdiffu4 __vavgs2 __vavgs4 __vavgu2 __vavgu4 __vhaddu2 __vhaddu4 __vmaxs2
// provides: __vmaxs4 __vmaxu2 __vmaxu4 __vmins2 __vmins4 __vminu2 __vminu4 __vcmpeq2 __vcmpeq4 __vseteq2 __vseteq4
// provides: __vcmpne2 __vcmpne4 __vsetne2 __vsetne4 __vcmpges2 __vcmpges4 __vsetges2 __vsetges4 __vcmpgeu2
// provides: __vcmpgeu4 __vsetgeu2 __vsetgeu4 __vcmpgts2 __vcmpgts4 __vsetgts2 __vsetgts4 __vcmpgtu2 __vcmpgtu4
// provides: __vsetgtu2 __vsetgtu4 __vcmples2 __vcmples4 __vsetles2 __vsetles4 __vcmpleu2 __vcmpleu4 __vsetleu2
// provides: __vsetleu4 __vcmplts2 __vcmplts4 __vsetlts2 __vsetlts4 __vcmpltu2 __vcmpltu4 __vsetltu2 __vsetltu4
// provides: __vsads2 __vsads4 __vsadu2 __vsadu4
// requires: word_parts
#if defined(HIPIFY_AMD) && !defined(HIPIFY_SIMD_WORDS)
#define HIPIFY_SIMD_WORDS

// Adds up `term` over the parts `a` and `b` of two words.
#define HIPIFY_PARTS(name, PartType, second_word, term)                                 \
  HIPIFY_FALLBACK HIPIFY_DEVICE unsigned(name)(unsigned x, unsigned y second_word) {    \
    using Part = PartType;                                                              \
    unsigned word = 0;                                                                  \
    for (unsigned at = 0; at < 4 / sizeof(Part); ++at) {                                \
      const int a = hipify::part_of<Part>(x, at), b = hipify::part_of<Part>(y, at);     \
      word += ((void)b, term);                                                          \
    }                                                                                   \
    return word;                                                                        \
  }
#define HIPIFY_BOTH_WIDTHS(name, sign, second_word, term) \
  HIPIFY_PARTS(name##4, sign##8_t, second_word, term) HIPIFY_PARTS(name##2, sign##16_t, second_word, term)
#define HIPIFY_UNARY(name, sign, part) HIPIFY_BOTH_WIDTHS(name, sign, = 0, hipify::placed<Part>(part, at))
#define HIPIFY_BINARY(name, sign, part) HIPIFY_BOTH_WIDTHS(name, sign, , hipify::placed<Part>(part, at))
#define HIPIFY_COMPARISON(name, sign, test) \
  HIPIFY_BINARY(__vcmp##name, sign, -(test)) HIPIFY_BINARY(__vset##name, sign, test)

HIPIFY_UNARY(__vabs, int, a < 0 ? -a : a)
HIPIFY_UNARY(__vabsss, int, hipify::saturated<Part>(a < 0 ? -a : a))
HIPIFY_UNARY(__vneg, int, -a)
HIPIFY_UNARY(__vnegss, int, hipify::saturated<Part>(-a))
HIPIFY_BINARY(__vadd, uint, a + b)
HIPIFY_BINARY(__vaddss, int, hipify::saturated<Part>(a + b))
HIPIFY_BINARY(__vaddus, uint, hipify::saturated<Part>(a + b))
HIPIFY_BINARY(__vsub, uint, a - b)
HIPIFY_BINARY(__vsubss, int, hipify::saturated<Part>(a - b))
HIPIFY_BINARY(__vsubus, uint, hipify::saturated<Part>(a - b))
HIPIFY_BINARY(__vabsdiffs, int, a < b ? b - a : a - b)
HIPIFY_BINARY(__vabsdiffu, uint, a < b ? b - a : a - b)
HIPIFY_BINARY(__vavgs, int, (a + b + (a + b >= 0)) >> 1)
HIPIFY_BINARY(__vavgu, uint, (a + b + 1) >> 1)
HIPIFY_BINARY(__vhaddu, uint, (a + b) >> 1)
HIPIFY_BINARY(__vmaxs, int, a > b ? a : b)
HIPIFY_BINARY(__vmaxu, uint, a > b ? a : b)
HIPIFY_BINARY(__vmins, int, a < b ? a : b)
HIPIFY_BINARY(__vminu, uint, a < b ? a : b)
HIPIFY_COMPARISON(eq, uint, a == b)
HIPIFY_COMPARISON(ne, uint, a != b)
HIPIFY_COMPARISON(ges, int, a >= b)
HIPIFY_COMPARISON(geu, uint, a >= b)
HIPIFY_COMPARISON(gts, int, a > b)
HIPIFY_COMPARISON(gtu, uint, a > b)
HIPIFY_COMPARISON(les, int, a <= b)
HIPIFY_COMPARISON(leu, uint, a <= b)
HIPIFY_COMPARISON(lts, int, a < b)
HIPIFY_COMPARISON(ltu, uint, a < b)
HIPIFY_BOTH_WIDTHS(__vsads, int, , a < b ? b - a : a - b)
HIPIFY_BOTH_WIDTHS(__vsadu, uint, , a < b ? b - a : a - b)

#undef HIPIFY_PARTS
#undef HIPIFY_BOTH_WIDTHS
#undef HIPIFY_UNARY
#undef HIPIFY_BINARY
#undef HIPIFY_COMPARISON

#endif
