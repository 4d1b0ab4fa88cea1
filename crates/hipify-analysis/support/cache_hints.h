// Loads and stores with cache hints. The hints that let a program see other blocks' writes are kept.
// provides: __ldca __ldcg __ldcs __ldcv __ldlu __stcg __stcs __stwb __stwt
// requires: memory
#if defined(HIPIFY_AMD) && !defined(HIPIFY_CACHE_HINTS)
#define HIPIFY_CACHE_HINTS

// The empty pack makes these lose to the project's own templates too.
#define HIPIFY_LOAD(name, how) \
  template <class T, class... None> HIPIFY_DEVICE T(name)(const T* address, None...) { return hipify::how(address); }
#define HIPIFY_STORE(name, how)                                                       \
  template <class T, class... None>                                                   \
  HIPIFY_DEVICE void(name)(T* address, typename hipify::same<T>::type value, None...) { \
    hipify::how(address, value);                                                      \
  }
HIPIFY_LOAD(__ldca, load_plain)
HIPIFY_LOAD(__ldcs, load_plain)
HIPIFY_LOAD(__ldlu, load_plain)
HIPIFY_LOAD(__ldcg, load_volatile)
HIPIFY_LOAD(__ldcv, load_volatile)
HIPIFY_STORE(__stcs, store_plain)
HIPIFY_STORE(__stwb, store_plain)
HIPIFY_STORE(__stcg, store_volatile)
HIPIFY_STORE(__stwt, store_volatile)
#undef HIPIFY_LOAD
#undef HIPIFY_STORE

#endif
