// With a default stream for each thread, HIP's macros turn these calls into functions that lack CUDA's overloads.
#if defined(__cplusplus) && defined(__HIP_STREAM_PER_THREAD) && !defined(HIPIFY_CALL_PER_THREAD)
#define HIPIFY_CALL_PER_THREAD

template <class T>
hipError_t hipMemcpyToSymbol_spt(const T& symbol, const void* from, size_t size, size_t offset = 0,
                                 hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol_spt(static_cast<const void*>(__builtin_addressof(symbol)), from, size, offset, kind);
}

template <class T>
hipError_t hipMemcpyFromSymbol_spt(void* to, const T& symbol, size_t size, size_t offset = 0,
                                   hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol_spt(to, static_cast<const void*>(__builtin_addressof(symbol)), size, offset, kind);
}

template <class T>
hipError_t hipMemcpyToSymbolAsync_spt(const T& symbol, const void* from, size_t size, size_t offset = 0,
                                      hipMemcpyKind kind = hipMemcpyHostToDevice, hipStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync_spt(static_cast<const void*>(__builtin_addressof(symbol)), from, size, offset, kind, stream);
}

template <class T>
hipError_t hipMemcpyFromSymbolAsync_spt(void* to, const T& symbol, size_t size, size_t offset = 0,
                                        hipMemcpyKind kind = hipMemcpyDeviceToHost, hipStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync_spt(to, static_cast<const void*>(__builtin_addressof(symbol)), size, offset, kind, stream);
}

template <class Kernel>
hipError_t hipLaunchKernel_spt(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                               hipStream_t stream = nullptr) {
  return hipLaunchKernel_spt((const void*)kernel, grid, block, arguments, shared, stream);
}

template <class Kernel>
hipError_t hipLaunchCooperativeKernel_spt(Kernel* kernel, dim3 grid, dim3 block, void** arguments, uint32_t shared = 0,
                                          hipStream_t stream = nullptr) {
  return hipLaunchCooperativeKernel_spt((const void*)kernel, grid, block, arguments, shared, stream);
}

#endif
