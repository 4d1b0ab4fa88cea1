// CUDA's built-in atomics with a memory order. They all get system scope, which serves any narrower one.
// provides: __nv_atomic_load __nv_atomic_load_n __nv_atomic_store __nv_atomic_store_n __nv_atomic_exchange_n
// provides: __nv_atomic_compare_exchange_n __nv_atomic_thread_fence
// provides: __nv_atomic_fetch_add __nv_atomic_fetch_sub __nv_atomic_fetch_and __nv_atomic_fetch_or
// provides: __nv_atomic_fetch_xor __nv_atomic_fetch_min __nv_atomic_fetch_max
// provides: __nv_atomic_add __nv_atomic_sub __nv_atomic_and __nv_atomic_or __nv_atomic_xor __nv_atomic_min __nv_atomic_max
// provides: __NV_ATOMIC_RELAXED __NV_ATOMIC_CONSUME __NV_ATOMIC_ACQUIRE __NV_ATOMIC_RELEASE __NV_ATOMIC_ACQ_REL
// provides: __NV_ATOMIC_SEQ_CST
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_ORDERED_ATOMICS)
#define HIPIFY_ORDERED_ATOMICS

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

namespace hipify {
template <class T> using Stored = typename std::remove_cv<T>::type;
}

HIPIFY_FALLBACK HIPIFY_DEVICE void(__nv_atomic_thread_fence)(int order, int = 0) { __atomic_thread_fence(order); }

template <class T> HIPIFY_DEVICE void(__nv_atomic_load)(T* address, hipify::Stored<T>* value, int order, int = 0) {
  __atomic_load(address, value, order);
}
template <class T> HIPIFY_DEVICE void(__nv_atomic_store)(T* address, hipify::Stored<T>* value, int order, int = 0) {
  __atomic_store(address, value, order);
}
template <class T> HIPIFY_DEVICE hipify::Stored<T>(__nv_atomic_load_n)(T* address, int order, int = 0) {
  return __atomic_load_n(address, order);
}
template <class T> HIPIFY_DEVICE void(__nv_atomic_store_n)(T* address, hipify::Stored<T> value, int order, int = 0) {
  __atomic_store_n(address, value, order);
}
template <class T>
HIPIFY_DEVICE bool(__nv_atomic_compare_exchange_n)(T* address, hipify::Stored<T>* expected, hipify::Stored<T> value, bool,
                                                   int success, int failure, int = 0) {
  return __atomic_compare_exchange_n(address, expected, value, false, success, failure);
}

#define HIPIFY_UPDATE(name, builtin)                                                                           \
  template <class T> HIPIFY_DEVICE hipify::Stored<T>(name)(T* address, hipify::Stored<T> value, int order, int = 0) { \
    return builtin(address, value, order);                                                                     \
  }
#define HIPIFY_FETCHING_OR_NOT(fetching, plain, builtin) HIPIFY_UPDATE(fetching, builtin) HIPIFY_UPDATE(plain, builtin)
HIPIFY_UPDATE(__nv_atomic_exchange_n, __atomic_exchange_n)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_add, __nv_atomic_add, __atomic_fetch_add)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_sub, __nv_atomic_sub, __atomic_fetch_sub)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_and, __nv_atomic_and, __atomic_fetch_and)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_or, __nv_atomic_or, __atomic_fetch_or)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_xor, __nv_atomic_xor, __atomic_fetch_xor)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_min, __nv_atomic_min, __atomic_fetch_min)
HIPIFY_FETCHING_OR_NOT(__nv_atomic_fetch_max, __nv_atomic_max, __atomic_fetch_max)
#undef HIPIFY_UPDATE
#undef HIPIFY_FETCHING_OR_NOT

#endif
