// Runtime calls with the pointer types that CUDA takes, for code that cannot be edited.
#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__) && !defined(HIPIFY_CALL_POINTERS)
#define HIPIFY_CALL_POINTERS

template <class... A> hipError_t hipFuncSetAttribute(void (*kernel)(A...), hipFuncAttribute attribute, int value) {
  return hipFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <class... A> hipError_t hipFuncSetCacheConfig(void (*kernel)(A...), hipFuncCache_t config) {
  return hipFuncSetCacheConfig(reinterpret_cast<const void*>(kernel), config);
}

template <class... A> hipError_t hipFuncSetSharedMemConfig(void (*kernel)(A...), hipSharedMemConfig config) {
  return hipFuncSetSharedMemConfig(reinterpret_cast<const void*>(kernel), config);
}

template <class... A> hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, void (*kernel)(A...)) {
  return hipFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

// With a default stream for each thread the name is a macro, and another piece has its overload.
#ifndef __HIP_STREAM_PER_THREAD
template <class... A>
hipError_t hipLaunchKernel(void (*kernel)(A...), dim3 grid, dim3 block, void** arguments, size_t shared = 0, hipStream_t stream = nullptr) {
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, shared, stream);
}
#endif

template <class T> hipError_t hipHostGetDevicePointer(T** device, void* host, unsigned flags) {
  return hipHostGetDevicePointer(reinterpret_cast<void**>(device), host, flags);
}

#if HIP_VERSION_MAJOR < 7
template <class T> hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const T* from, size_t size) {
  return hipMemcpyHtoD(to, const_cast<void*>(static_cast<const void*>(from)), size);
}

template <class T> hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const T* from, size_t size, hipStream_t stream) {
  return hipMemcpyHtoDAsync(to, const_cast<void*>(static_cast<const void*>(from)), size, stream);
}
#endif
#endif
