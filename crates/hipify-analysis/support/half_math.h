// The arithmetic on half and bfloat16, and on pairs of them, that HIP lacks for one type or both.
// provides: __hadd_rn __hadd_sat __hadd2_rn __hadd2_sat __hsub_rn __hsub_sat __hsub2_rn __hsub2_sat __hmul_rn
// provides: __hmul_sat __hmul2_rn __hmul2_sat __hfma_relu __hfma_sat __hfma2_relu __hfma2_sat __hmax2 __hmax_nan
// provides: __hmax2_nan __hmin2 __hmin_nan __hmin2_nan __heq2_mask __hne2_mask __hle2_mask __hge2_mask __hlt2_mask
// provides: __hgt2_mask __hequ2_mask __hneu2_mask __hleu2_mask __hgeu2_mask __hltu2_mask __hgtu2_mask __hequ2
// provides: __hneu2 __hleu2 __hgeu2 __hltu2 __hgtu2 __hcmadd
// provides: htanh h2tanh htanh_approx h2tanh_approx
// requires: half_types
#if defined(HIPIFY_AMD) && !defined(HIPIFY_HALF_MATH)
#define HIPIFY_HALF_MATH

namespace hipify {

HIPIFY_ANYWHERE float rectified(float value) { return value <= 0 ? 0 : value; }

}  // namespace hipify

// Float has enough digits that rounding its result again gives the correctly rounded one.
// `<>` keeps a pair away from HIP's form for one number, which mistreats a NaN or a zero.
#define HIPIFY_BINARY(name, pair_name, result)                                                         \
  template <class T, class Half = typename hipify::half_type<T>::scalar>                               \
  HIPIFY_ANYWHERE T(name)(T x, T y) {                                                                  \
    HIPIFY_NO_CONTRACTION                                                                              \
    const float a = Half::widened(x), b = Half::widened(y);                                            \
    return Half::narrowed(result);                                                                     \
  }                                                                                                    \
  template <class Pair, class = typename hipify::half_type<Pair>::pair, class = void>                  \
  HIPIFY_ANYWHERE Pair(pair_name)(Pair x, Pair y) {                                                    \
    return Pair((name<>)(hipify::low(x), hipify::low(y)), (name<>)(hipify::high(x), hipify::high(y))); \
  }
#define HIPIFY_ARITHMETIC(name, result)             \
  HIPIFY_BINARY(name##_rn, name##2_rn, result)      \
  HIPIFY_BINARY(name##_sat, name##2_sat, hipify::unit_interval(result))
HIPIFY_ARITHMETIC(__hadd, a + b)
HIPIFY_ARITHMETIC(__hsub, a - b)
HIPIFY_ARITHMETIC(__hmul, a * b)
HIPIFY_BINARY(hipify_hmax, __hmax2, hipify::greater_of(a, b, false))
HIPIFY_BINARY(hipify_hmin, __hmin2, -hipify::greater_of(-a, -b, false))
HIPIFY_BINARY(__hmax_nan, __hmax2_nan, hipify::greater_of(a, b, true))
HIPIFY_BINARY(__hmin_nan, __hmin2_nan, -hipify::greater_of(-a, -b, true))

#define HIPIFY_FUSED(name, pair_name, finish)                                           \
  template <class T, class Half = typename hipify::half_type<T>::scalar>                \
  HIPIFY_DEVICE T(name)(T a, T b, T c) {                                                \
    return Half::narrowed(hipify::finish(Half::widened(Half::fused(a, b, c))));         \
  }                                                                                     \
  template <class Pair, class = typename hipify::half_type<Pair>::pair, class = void>   \
  HIPIFY_DEVICE Pair(pair_name)(Pair a, Pair b, Pair c) {                               \
    return Pair((name<>)(hipify::low(a), hipify::low(b), hipify::low(c)),               \
                (name<>)(hipify::high(a), hipify::high(b), hipify::high(c)));           \
  }
HIPIFY_FUSED(__hfma_relu, __hfma2_relu, rectified)
HIPIFY_FUSED(__hfma_sat, __hfma2_sat, unit_interval)

#define HIPIFY_TANH(name, pair_name)                                                                    \
  template <class T, class Half = typename hipify::half_type<T>::scalar> HIPIFY_DEVICE T(name)(T a) {   \
    return Half::narrowed(tanhf(Half::widened(a)));                                                     \
  }                                                                                                     \
  template <class Pair, class = typename hipify::half_type<Pair>::pair> HIPIFY_DEVICE Pair(pair_name)(Pair a) { \
    return Pair((name)(hipify::low(a)), (name)(hipify::high(a)));                                       \
  }
HIPIFY_TANH(htanh, h2tanh)
HIPIFY_TANH(htanh_approx, h2tanh_approx)

// The complex number a * b + c.
template <class Pair, class Half = typename hipify::half_type<Pair>::pair>
HIPIFY_DEVICE Pair(__hcmadd)(Pair a, Pair b, Pair c) {
  using hipify::high;
  using hipify::low;
  const auto minus_imaginary = Half::narrowed(-Half::widened(high(a)));
  return Pair(Half::fused(minus_imaginary, high(b), Half::fused(low(a), low(b), low(c))),
              Half::fused(high(a), low(b), Half::fused(low(a), high(b), high(c))));
}

#define HIPIFY_MASK(name, test)                                                                  \
  template <class Pair, class Half = typename hipify::half_type<Pair>::pair>                     \
  HIPIFY_ANYWHERE unsigned(name##_mask)(Pair x, Pair y) {                                        \
    const auto holds = [](float a, float b) { return test; };                                    \
    return holds(Half::widened(hipify::low(x)), Half::widened(hipify::low(y))) * 0xffffu |       \
           holds(Half::widened(hipify::high(x)), Half::widened(hipify::high(y))) * 0xffff0000u;  \
  }
#define HIPIFY_UNORDERED(name, test)                                                             \
  HIPIFY_MASK(name, test)                                                                        \
  template <class Pair, class Half = typename hipify::half_type<Pair>::pair>                     \
  HIPIFY_ANYWHERE Pair(name)(Pair x, Pair y) {                                                   \
    const unsigned mask = (name##_mask)(x, y);                                                   \
    return Pair(Half::narrowed(mask & 1), Half::narrowed(mask >> 31));                           \
  }
HIPIFY_MASK(__heq2, a == b)
HIPIFY_MASK(__hne2, a < b || a > b)
HIPIFY_MASK(__hle2, a <= b)
HIPIFY_MASK(__hge2, a >= b)
HIPIFY_MASK(__hlt2, a < b)
HIPIFY_MASK(__hgt2, a > b)
HIPIFY_UNORDERED(__hequ2, !(a < b || a > b))
HIPIFY_UNORDERED(__hneu2, a != b)
HIPIFY_UNORDERED(__hleu2, !(a > b))
HIPIFY_UNORDERED(__hgeu2, !(a < b))
HIPIFY_UNORDERED(__hltu2, !(a >= b))
HIPIFY_UNORDERED(__hgtu2, !(a <= b))

#undef HIPIFY_BINARY
#undef HIPIFY_ARITHMETIC
#undef HIPIFY_FUSED
#undef HIPIFY_TANH
#undef HIPIFY_MASK
#undef HIPIFY_UNORDERED

#endif

// HIP's own stopped putting -0 below +0 with ROCm 7. The attribute makes these overloads the better match.
#if defined(HIPIFY_BFLOAT16) && HIP_VERSION >= 70000000 && !defined(HIPIFY_BFLOAT16_EXTREMES)
#define HIPIFY_BFLOAT16_EXTREMES

HIPIFY_ANYWHERE __hip_bfloat162(__hmax2)(__hip_bfloat162 a, __hip_bfloat162 b) __attribute__((enable_if(true, ""))) {
  return (__hmax2<>)(a, b);
}
HIPIFY_ANYWHERE __hip_bfloat162(__hmin2)(__hip_bfloat162 a, __hip_bfloat162 b) __attribute__((enable_if(true, ""))) {
  return (__hmin2<>)(a, b);
}

#endif
