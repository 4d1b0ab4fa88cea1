// Calls that only tune NVIDIA's hardware or tools. HIP's fail or are missing, and a program that checks them would stop.
// provides: cudaProfilerStart cudaProfilerStop cuProfilerStart cuProfilerStop
// provides: cuFuncSetCacheConfig cuFuncSetSharedMemConfig cuFuncSetAttribute
// provides: cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2
#if defined(__HIP_PLATFORM_AMD__) && !defined(HIPIFY_HOST_HINTS)
#define HIPIFY_HOST_HINTS

// As in CUDA when no profiler is attached.
static inline hipError_t cudaProfilerStart(void) { return hipSuccess; }
static inline hipError_t cudaProfilerStop(void) { return hipSuccess; }
static inline hipError_t cuProfilerStart(void) { return hipSuccess; }
static inline hipError_t cuProfilerStop(void) { return hipSuccess; }

// The shared memory of AMD GPUs has one size and one width.
static inline hipError_t cuFuncSetCacheConfig(hipFunction_t function, hipFuncCache_t config) {
  (void)config;
  return function ? hipSuccess : hipErrorInvalidHandle;
}

static inline hipError_t cuFuncSetSharedMemConfig(hipFunction_t function, hipSharedMemConfig config) {
  (void)config;
  return function ? hipSuccess : hipErrorInvalidHandle;
}

// A launch may use all the shared memory that there is without asking, so only a request for more can fail.
static inline hipError_t cuFuncSetAttribute(hipFunction_t function, hipFunction_attribute attribute, int value) {
  int device = 0, available = 0, used = 0;
  hipError_t status;
  if (attribute == HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) return hipSuccess;
  if (attribute != HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return hipErrorInvalidValue;
  status = hipGetDevice(&device);
  if (status == hipSuccess) status = hipDeviceGetAttribute(&available, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
  if (status == hipSuccess) status = hipFuncGetAttribute(&used, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function);
  return status == hipSuccess && (value < 0 || value > available - used) ? hipErrorInvalidValue : status;
}

// A primary context is its device, whose flags can be set only while it is the current one.
static inline hipError_t cuDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  int current = 0;
  hipError_t restored, status = hipGetDevice(&current);
  if (status == hipSuccess) status = hipSetDevice(device);
  if (status != hipSuccess) return status;
  status = hipSetDeviceFlags(flags);
  restored = hipSetDevice(current);
  return status == hipSuccess ? restored : status;
}

static inline hipError_t cuDevicePrimaryCtxSetFlags_v2(hipDevice_t device, unsigned flags) {
  return cuDevicePrimaryCtxSetFlags(device, flags);
}

#endif
