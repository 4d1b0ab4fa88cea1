// A variable whose constructor does not run. cuRAND's states are plain structs; hipRAND's have constructors, which a
// __shared__ or __device__ variable may not have.
// provides: hipify::uninitialized
// requires: base
#if defined(HIPIFY_BASE) && !defined(HIPIFY_UNINITIALIZED)
#define HIPIFY_UNINITIALIZED

namespace hipify {

template <class T> struct uninitialized {
  alignas(T) unsigned char bytes[sizeof(T)];

  HIPIFY_ANYWHERE T* operator&() { return reinterpret_cast<T*>(bytes); }
  HIPIFY_ANYWHERE operator T&() { return *operator&(); }
  HIPIFY_ANYWHERE T& operator=(const T& value) { return *operator&() = value; }
};

// An array turns into a pointer to its first element, which also gives it subscripts and arithmetic.
template <class T, size_t Count> struct uninitialized<T[Count]> {
  alignas(T) unsigned char bytes[sizeof(T[Count])];

  HIPIFY_ANYWHERE operator T*() { return reinterpret_cast<T*>(bytes); }
};

}  // namespace hipify

#endif
