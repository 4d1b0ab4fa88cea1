// Loads and stores of any type that really reach memory. On AMD, volatile ones skip the first cache.
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_MEMORY)
#define HIPIFY_MEMORY

namespace hipify {

// The widest unit in which a type of this alignment can move.
template <size_t Alignment> struct memory_unit {
#ifdef HIPIFY_AMD
  typedef uint32_t __attribute__((vector_size(16), may_alias)) type;
#else
  typedef uint64_t type;
#endif
};
template <> struct memory_unit<1> { typedef uint8_t type; };
template <> struct memory_unit<2> { typedef uint16_t __attribute__((may_alias)) type; };
template <> struct memory_unit<4> { typedef uint32_t __attribute__((may_alias)) type; };
template <> struct memory_unit<8> { typedef uint64_t __attribute__((may_alias)) type; };

template <class T> HIPIFY_DEVICE T load_volatile(const T* address) {
  typedef typename memory_unit<alignof(T)>::type Unit;
  T value;
  for (size_t at = 0; at < sizeof(T) / sizeof(Unit); ++at) {
    reinterpret_cast<Unit*>(&value)[at] = reinterpret_cast<const volatile Unit*>(address)[at];
  }
  return value;
}

template <class T> HIPIFY_DEVICE void store_volatile(T* address, T value) {
  typedef typename memory_unit<alignof(T)>::type Unit;
  for (size_t at = 0; at < sizeof(T) / sizeof(Unit); ++at) {
    reinterpret_cast<volatile Unit*>(address)[at] = reinterpret_cast<const Unit*>(&value)[at];
  }
}

// CUDA's loads and stores are assembly, so programs use them on memory of another type.
template <class T> HIPIFY_DEVICE T load_plain(const T* address) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), address, sizeof(T));
  return value;
}

template <class T> HIPIFY_DEVICE void store_plain(T* address, T value) {
  typedef typename memory_unit<alignof(T)>::type Unit;
  for (size_t at = 0; at < sizeof(T) / sizeof(Unit); ++at) {
    reinterpret_cast<Unit*>(address)[at] = reinterpret_cast<const Unit*>(&value)[at];
  }
}

}  // namespace hipify

#endif
