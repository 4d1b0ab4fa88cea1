// PTX's integer arithmetic, which wraps around, and its comparisons.
// provides: hipify::ptx::add hipify::ptx::sub hipify::ptx::neg hipify::ptx::absolute hipify::ptx::quotient hipify::ptx::rem
// provides: hipify::ptx::mul_lo hipify::ptx::mul_hi hipify::ptx::mul_wide hipify::ptx::minimum hipify::ptx::maximum
// provides: hipify::ptx::sad hipify::ptx::add_cc hipify::ptx::sub_cc hipify::ptx::addc hipify::ptx::subc
// provides: hipify::ptx::selp hipify::ptx::saturate hipify::ptx::eq hipify::ptx::ne hipify::ptx::lt hipify::ptx::le
// provides: hipify::ptx::gt hipify::ptx::ge
// requires: ptx_registers
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_INTEGER)
#define HIPIFY_PTX_INTEGER

namespace hipify {
namespace ptx {

template <class T> using Unsigned = typename std::make_unsigned<T>::type;
template <class T> using Wide = typename std::conditional<std::is_signed<T>::value, int64_t, uint64_t>::type;

template <class T> HIPIFY_DEVICE T add(T a, T b) { return Unsigned<T>(a) + Unsigned<T>(b); }
template <class T> HIPIFY_DEVICE T sub(T a, T b) { return Unsigned<T>(a) - Unsigned<T>(b); }
template <class T> HIPIFY_DEVICE T neg(T a) { return sub<T>(0, a); }
template <class T> HIPIFY_DEVICE T absolute(T a) { return a < 0 ? neg(a) : a; }
template <class T> HIPIFY_DEVICE T quotient(T a, T b) { return a / b; }
template <class T> HIPIFY_DEVICE T rem(T a, T b) { return a % b; }
template <class T> HIPIFY_DEVICE T minimum(T a, T b) { return a < b ? a : b; }
template <class T> HIPIFY_DEVICE T maximum(T a, T b) { return a > b ? a : b; }
template <class T> HIPIFY_DEVICE T sad(T a, T b, T c) { return add(c, sub(maximum(a, b), minimum(a, b))); }

template <class T> HIPIFY_DEVICE T mul_lo(T a, T b) { return static_cast<T>(uint64_t(a) * uint64_t(b)); }
template <class T> HIPIFY_DEVICE Wide<T> mul_wide(T a, T b) { return Wide<T>(a) * b; }
template <class T> HIPIFY_DEVICE T mul_hi(T a, T b) {
  __extension__ typedef typename std::conditional<std::is_signed<T>::value, __int128, unsigned __int128>::type Huge;
  using Product = typename std::conditional<sizeof(T) == 8, Huge, Wide<T>>::type;
  return static_cast<T>(Product(a) * b >> 8 * sizeof(T));
}

// The carry flag lives as long as the statement; after a subtraction it is the borrow.
template <class T> HIPIFY_DEVICE T addc(T a, T b, bool carry) { return add<T>(add(a, b), carry); }
template <class T> HIPIFY_DEVICE T subc(T a, T b, bool borrow) { return sub<T>(sub(a, b), borrow); }
template <class T> HIPIFY_DEVICE T add_cc(T a, T b, bool carry, bool& carried) {
  const Unsigned<T> sum = addc(a, b, carry);
  carried = carry ? sum <= Unsigned<T>(a) : sum < Unsigned<T>(a);
  return sum;
}
template <class T> HIPIFY_DEVICE T sub_cc(T a, T b, bool borrow, bool& borrowed) {
  borrowed = borrow ? Unsigned<T>(a) <= Unsigned<T>(b) : Unsigned<T>(a) < Unsigned<T>(b);
  return subc(a, b, borrow);
}

template <class To, class From> HIPIFY_DEVICE To saturate(From a) {
  const To highest = ~0ull >> (64 - 8 * sizeof(To) + std::is_signed<To>::value), lowest = static_cast<To>(~highest);
  if (a > 0) return uint64_t(a) > uint64_t(highest) ? highest : To(a);
  return int64_t(a) < int64_t(lowest) ? lowest : To(a);
}

template <class T> HIPIFY_DEVICE T selp(T a, T b, bool first) { return first ? a : b; }
template <class T> HIPIFY_DEVICE bool eq(T a, T b) { return a == b; }
template <class T> HIPIFY_DEVICE bool ne(T a, T b) { return a < b || a > b; }
template <class T> HIPIFY_DEVICE bool lt(T a, T b) { return a < b; }
template <class T> HIPIFY_DEVICE bool le(T a, T b) { return a <= b; }
template <class T> HIPIFY_DEVICE bool gt(T a, T b) { return a > b; }
template <class T> HIPIFY_DEVICE bool ge(T a, T b) { return a >= b; }

}  // namespace ptx
}  // namespace hipify

#endif
