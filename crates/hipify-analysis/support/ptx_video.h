// PTX's video instructions and dot products, on the parts of a word.
// provides: hipify::ptx::video_sum hipify::ptx::video_merge hipify::ptx::dp4a
// requires: ptx_integer word_parts
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_VIDEO)
#define HIPIFY_PTX_VIDEO

namespace hipify {
namespace ptx {

enum Video { vadd, vsub, vabsdiff, vmin, vmax };

template <Video Op, class A, class B> HIPIFY_DEVICE int64_t video_part(unsigned x, unsigned y, unsigned index) {
  const int64_t a = static_cast<A>(x >> 8 * sizeof(A) * index), b = static_cast<B>(y >> 8 * sizeof(B) * index);
  const int64_t least = minimum(a, b), most = maximum(a, b);
  return Op == vadd ? a + b : Op == vsub ? a - b : Op == vmin ? least : Op == vmax ? most : most - least;
}

template <Video Op, class A, class B> HIPIFY_DEVICE unsigned video_sum(unsigned a, unsigned b, unsigned sum = 0) {
  for (unsigned at = 0; at < 4 / sizeof(A); ++at) sum += static_cast<unsigned>(video_part<Op, A, B>(a, b, at));
  return sum;
}

// Saturates to `Limit`. The last operand would fill parts that a mask leaves out.
template <Video Op, class A, class B, class Limit> HIPIFY_DEVICE unsigned video_merge(unsigned a, unsigned b, unsigned) {
  unsigned word = 0;
  for (unsigned at = 0; at < 4 / sizeof(A); ++at) word |= placed<A>(saturate<Limit>(video_part<Op, A, B>(a, b, at)), at);
  return word;
}

template <class A, class B> HIPIFY_DEVICE unsigned dp4a(unsigned a, unsigned b, unsigned sum) {
  return dot_product<A, B>(a, b, 0, sum);
}

}  // namespace ptx
}  // namespace hipify

#endif
