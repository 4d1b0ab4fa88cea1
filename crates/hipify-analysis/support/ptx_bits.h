// PTX's logic, shifts and bit fields, which are defined for every count and position.
// provides: hipify::ptx::bit_and hipify::ptx::bit_or hipify::ptx::bit_xor hipify::ptx::bit_not hipify::ptx::lop3
// provides: hipify::ptx::shl hipify::ptx::shr hipify::ptx::shf_l_wrap hipify::ptx::shf_l_clamp hipify::ptx::shf_r_wrap
// provides: hipify::ptx::shf_r_clamp hipify::ptx::popc hipify::ptx::clz hipify::ptx::brev hipify::ptx::bfind
// provides: hipify::ptx::bfind_shiftamt hipify::ptx::bfe hipify::ptx::bfi hipify::ptx::prmt hipify::ptx::pack
// provides: hipify::ptx::unpack
// requires: ptx_registers
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_BITS)
#define HIPIFY_PTX_BITS

namespace hipify {
namespace ptx {

template <class T> HIPIFY_DEVICE T bit_and(T a, T b) { return a & b; }
template <class T> HIPIFY_DEVICE T bit_or(T a, T b) { return a | b; }
template <class T> HIPIFY_DEVICE T bit_xor(T a, T b) { return a ^ b; }
template <class T> HIPIFY_DEVICE T bit_not(T a) { return a ^ static_cast<T>(-1); }

// Bit 4a + 2b + c of `table` is the result for the bits a, b and c.
template <class T> HIPIFY_DEVICE T lop3(T a, T b, T c, unsigned table) {
  T result = 0;
  for (int row = 0; row < 8; ++row) {
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

template <class T> HIPIFY_DEVICE T shl(T a, unsigned count) { return count < 8 * sizeof(T) ? uint64_t(a) << count : 0; }
template <class T> HIPIFY_DEVICE T shr(T a, unsigned count) {
  if (count < 8 * sizeof(T)) return a >> count;
  return std::is_signed<T>::value ? a >> (8 * sizeof(T) - 1) : 0;
}

template <class T> HIPIFY_DEVICE uint64_t pack(T low, T high) { return uint64_t(high) << 8 * sizeof(T) | low; }
template <class T, class Low, class High> HIPIFY_DEVICE void unpack(Low& low, High& high, uint64_t both) {
  ptx::set(low, static_cast<T>(both));
  ptx::set(high, static_cast<T>(both >> 8 * sizeof(T)));
}

template <class T> HIPIFY_DEVICE T shf_l_clamp(T low, T high, unsigned count) {
  return pack(low, high) << (count < 32 ? count : 32) >> 32;
}
template <class T> HIPIFY_DEVICE T shf_r_clamp(T low, T high, unsigned count) {
  return static_cast<T>(pack(low, high) >> (count < 32 ? count : 32));
}
template <class T> HIPIFY_DEVICE T shf_l_wrap(T low, T high, unsigned count) { return shf_l_clamp(low, high, count % 32); }
template <class T> HIPIFY_DEVICE T shf_r_wrap(T low, T high, unsigned count) { return shf_r_clamp(low, high, count % 32); }

template <class T> HIPIFY_DEVICE unsigned popc(T a) { return __popcll(a); }
template <class T> HIPIFY_DEVICE unsigned clz(T a) { return 8 * sizeof(T) - 1 - top_bit(a); }
template <class T> HIPIFY_DEVICE T brev(T a) {
  T ones = ~T(0);
  for (unsigned width = 4 * sizeof(T); width != 0; width /= 2) {
    ones ^= ones << width;
    a = (a >> width & ones) | (a & ones) << width;
  }
  return a;
}

// The highest bit that differs from the sign, or all ones if there is none.
template <class T> HIPIFY_DEVICE unsigned bfind(T a) { return top_bit(a ^ shr(a, 64)); }
template <class T> HIPIFY_DEVICE unsigned bfind_shiftamt(T a) { return bfind(a) == ~0u ? ~0u : 8 * sizeof(T) - 1 - bfind(a); }

template <class T> HIPIFY_DEVICE T low_ones(unsigned count) { return ~shl<T>(static_cast<T>(-1), count); }

template <class T> HIPIFY_DEVICE T bfe(T a, unsigned position, unsigned length) {
  position &= 0xff, length &= 0xff;
  const T field = shr(a, position), ones = low_ones<T>(length);
  const bool negative = std::is_signed<T>::value && length != 0 && (shr(field, length - 1) & 1);
  return negative ? field | ~ones : field & ones;
}

template <class T> HIPIFY_DEVICE T bfi(T field, T base, unsigned position, unsigned length) {
  const T ones = shl(low_ones<T>(length & 0xff), position & 0xff);
  return (base & ~ones) | (shl(field, position & 0xff) & ones);
}

// Each nibble of `selector` picks one of eight bytes; its top bit spreads that byte's sign.
template <class T> HIPIFY_DEVICE T prmt(T low, T high, unsigned selector) {
  T result = 0;
  for (int at = 0; at < 4; ++at, selector >>= 4) {
    const T byte = pack(low, high) >> 8 * (selector & 7) & 0xff;
    result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * at;
  }
  return result;
}

}  // namespace ptx
}  // namespace hipify

#endif
