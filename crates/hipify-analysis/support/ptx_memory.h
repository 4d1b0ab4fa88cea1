// PTX's loads and stores of one, two or four values at a generic or global address.
// provides: hipify::ptx::at hipify::ptx::load hipify::ptx::store
// requires: ptx_registers memory
#if defined(HIPIFY_BASE) && !defined(HIPIFY_PTX_MEMORY)
#define HIPIFY_PTX_MEMORY

namespace hipify {
namespace ptx {

// An uncached access is neither merged with another nor served from the first cache.
enum Access { cached, uncached };

template <class T, class Address> HIPIFY_DEVICE T* at(Address address, ptrdiff_t offset = 0) {
  return reinterpret_cast<T*>((char*)address + offset);
}

template <class T, size_t Count> struct alignas(sizeof(T) * Count) vector { T values[Count]; };

template <Access How, size_t Count, class T> HIPIFY_DEVICE vector<T, Count> fetch(T* address) {
  const auto* values = reinterpret_cast<const vector<T, Count>*>(address);
  return How == cached ? hipify::load_plain(values) : hipify::load_volatile(values);
}

template <Access How, class A, class T> HIPIFY_DEVICE void load(A& a, T* address) {
  ptx::set(a, fetch<How, 1>(address).values[0]);
}

template <Access How, class A, class B, class T> HIPIFY_DEVICE void load(A& a, B& b, T* address) {
  const auto got = fetch<How, 2>(address);
  ptx::set(a, got.values[0]), ptx::set(b, got.values[1]);
}

template <Access How, class A, class B, class C, class D, class T>
HIPIFY_DEVICE void load(A& a, B& b, C& c, D& d, T* address) {
  const auto got = fetch<How, 4>(address);
  ptx::set(a, got.values[0]), ptx::set(b, got.values[1]), ptx::set(c, got.values[2]), ptx::set(d, got.values[3]);
}

template <Access How, class T, class... Values> HIPIFY_DEVICE void store(T* address, Values... values) {
  using Vector = vector<T, sizeof...(Values)>;
  const Vector all = {{static_cast<T>(values)...}};
  if (How == cached) hipify::store_plain(reinterpret_cast<Vector*>(address), all);
  if (How == uncached) hipify::store_volatile(reinterpret_cast<Vector*>(address), all);
}

}  // namespace ptx
}  // namespace hipify

#endif
