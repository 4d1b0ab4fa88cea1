// CUDA's overloads of min and max. HIP's host code has only int, which truncates the other types,
// and its device code turns an int and an unsigned into a double.
// provides: umin umax llmin llmax ullmin ullmax
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_MIN_MAX)
#define HIPIFY_MIN_MAX

#define HIPIFY_PICK(name, T, A, B, test)                 \
  HIPIFY_FALLBACK HIPIFY_ANYWHERE T(name)(A first, B second) { \
    const T a = first, b = second;                       \
    return test ? a : b;                                 \
  }
#define HIPIFY_INTEGERS(prefix, T, A, B) HIPIFY_PICK(prefix##min, T, A, B, a < b) HIPIFY_PICK(prefix##max, T, A, B, a > b)
#define HIPIFY_WIDTH(Signed, Unsigned)            \
  HIPIFY_INTEGERS(, Signed, Signed, Signed)       \
  HIPIFY_INTEGERS(, Unsigned, Unsigned, Unsigned) \
  HIPIFY_INTEGERS(, Unsigned, Signed, Unsigned)   \
  HIPIFY_INTEGERS(, Unsigned, Unsigned, Signed)
#define HIPIFY_FLOATS(T, A, B, suffix)                                                                \
  HIPIFY_FALLBACK HIPIFY_ANYWHERE T(min)(A a, B b) { return __builtin_fmin##suffix(a, b); }           \
  HIPIFY_FALLBACK HIPIFY_ANYWHERE T(max)(A a, B b) { return __builtin_fmax##suffix(a, b); }
HIPIFY_WIDTH(int, unsigned)
HIPIFY_WIDTH(long, unsigned long)
HIPIFY_WIDTH(long long, unsigned long long)
HIPIFY_FLOATS(float, float, float, f)
HIPIFY_FLOATS(double, double, double, )
HIPIFY_FLOATS(double, float, double, )
HIPIFY_FLOATS(double, double, float, )
HIPIFY_INTEGERS(u, unsigned, unsigned, unsigned)
HIPIFY_INTEGERS(ll, long long, long long, long long)
HIPIFY_INTEGERS(ull, unsigned long long, unsigned long long, unsigned long long)
#undef HIPIFY_PICK
#undef HIPIFY_INTEGERS
#undef HIPIFY_WIDTH
#undef HIPIFY_FLOATS

#endif
