// The DPX functions: a minimum or maximum, fused with an addition or another of its kind.
// provides: __vimax3_s32 __viaddmax_s32 __vibmax_s32 __vimax_s32_relu __vimax3_s32_relu __viaddmax_s32_relu
// provides: __vimax3_u32 __viaddmax_u32 __vibmax_u32 __vimax3_s16x2 __viaddmax_s16x2 __vibmax_s16x2
// provides: __vimax_s16x2_relu __vimax3_s16x2_relu __viaddmax_s16x2_relu __vimax3_u16x2 __viaddmax_u16x2
// provides: __vibmax_u16x2 __vimin3_s32 __viaddmin_s32 __vibmin_s32 __vimin_s32_relu __vimin3_s32_relu
// provides: __viaddmin_s32_relu __vimin3_u32 __viaddmin_u32 __vibmin_u32 __vimin3_s16x2 __viaddmin_s16x2
// provides: __vibmin_s16x2 __vimin_s16x2_relu __vimin3_s16x2_relu __viaddmin_s16x2_relu __vimin3_u16x2
// provides: __viaddmin_u16x2 __vibmin_u16x2
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_DYNAMIC_PROGRAMMING)
#define HIPIFY_DYNAMIC_PROGRAMMING

namespace hipify {

// A word as one number or as two, and the greater or the lesser of two such words.
template <class Part, bool Greater> struct extreme {
  static HIPIFY_ANYWHERE bool first_wins(unsigned a, unsigned b, unsigned index) {
    const Part x = static_cast<Part>(a >> 16 * index), y = static_cast<Part>(b >> 16 * index);
    return Greater ? x >= y : x <= y;
  }
  static HIPIFY_ANYWHERE unsigned of(unsigned a, unsigned b) {
    const unsigned low = first_wins(a, b, 0) ? a : b;
    return sizeof(Part) == 4 ? low : (low & 0xffff) | ((first_wins(a, b, 1) ? a : b) & 0xffff0000);
  }
  static HIPIFY_ANYWHERE unsigned sum(unsigned a, unsigned b) {
    return sizeof(Part) == 4 ? a + b : ((a + b) & 0xffff) | ((a & 0xffff0000) + (b & 0xffff0000));
  }
};

}  // namespace hipify

#define HIPIFY_DPX(Word, name, parameters, result) \
  HIPIFY_FALLBACK HIPIFY_ANYWHERE Word(name) parameters { return result; }
#define HIPIFY_ANY_SIGN(op, type, Word, Part, greater)                                          \
  HIPIFY_DPX(Word, __vi##op##3_##type, (Word a, Word b, Word c),                                \
             (hipify::extreme<Part, greater>::of(hipify::extreme<Part, greater>::of(a, b), c))) \
  HIPIFY_DPX(Word, __viadd##op##_##type, (Word a, Word b, Word c),                              \
             (hipify::extreme<Part, greater>::of(hipify::extreme<Part, greater>::sum(a, b), c)))
#define HIPIFY_RELU(op, type, Word, Part, greater)                                           \
  HIPIFY_DPX(Word, __vi##op##_##type##_relu, (Word a, Word b),                               \
             (hipify::extreme<Part, true>::of(hipify::extreme<Part, greater>::of(a, b), 0))) \
  HIPIFY_DPX(Word, __vi##op##3_##type##_relu, (Word a, Word b, Word c),                      \
             (hipify::extreme<Part, true>::of((__vi##op##3_##type)(a, b, c), 0)))            \
  HIPIFY_DPX(Word, __viadd##op##_##type##_relu, (Word a, Word b, Word c),                    \
             (hipify::extreme<Part, true>::of((__viadd##op##_##type)(a, b, c), 0)))
#define HIPIFY_WHOLE(op, type, Word, greater)                                                \
  HIPIFY_ANY_SIGN(op, type, Word, Word, greater)                                             \
  HIPIFY_DPX(Word, __vib##op##_##type, (Word a, Word b, bool* first),                        \
             (*first = hipify::extreme<Word, greater>::first_wins(a, b, 0)) ? a : b)
#define HIPIFY_HALVES(op, type, Part, greater)                                               \
  HIPIFY_ANY_SIGN(op, type, unsigned, Part, greater)                                         \
  HIPIFY_DPX(unsigned, __vib##op##_##type, (unsigned a, unsigned b, bool* high, bool* low),  \
             (*high = hipify::extreme<Part, greater>::first_wins(a, b, 1),                   \
              *low = hipify::extreme<Part, greater>::first_wins(a, b, 0), hipify::extreme<Part, greater>::of(a, b)))
#define HIPIFY_FAMILY(op, greater)             \
  HIPIFY_WHOLE(op, s32, int, greater)          \
  HIPIFY_WHOLE(op, u32, unsigned, greater)     \
  HIPIFY_HALVES(op, s16x2, int16_t, greater)   \
  HIPIFY_HALVES(op, u16x2, uint16_t, greater)  \
  HIPIFY_RELU(op, s32, int, int, greater)      \
  HIPIFY_RELU(op, s16x2, unsigned, int16_t, greater)
HIPIFY_FAMILY(max, true)
HIPIFY_FAMILY(min, false)

#undef HIPIFY_DPX
#undef HIPIFY_ANY_SIGN
#undef HIPIFY_RELU
#undef HIPIFY_WHOLE
#undef HIPIFY_HALVES
#undef HIPIFY_FAMILY

#endif
