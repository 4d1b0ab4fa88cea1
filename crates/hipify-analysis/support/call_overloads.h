// CUDA's overloads and newer forms of runtime calls, under HIP's names. They are templates, so that a
// release which has one of its own wins.
// provides: cudaGraphExecUpdateResultInfo CUgraphExecUpdateResultInfo CUctxCreateParams
#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__) && !defined(HIPIFY_CALL_OVERLOADS)
#define HIPIFY_CALL_OVERLOADS

template <class = void> hipError_t hipEventCreate(hipEvent_t* event, unsigned flags) {
  return hipEventCreateWithFlags(event, flags);
}

template <class = void> hipError_t hipGraphInstantiate(hipGraphExec_t* exec, hipGraph_t graph, unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(exec, graph, flags);
}

struct cudaGraphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode;  // HIP does not report it.
};
using CUgraphExecUpdateResultInfo = cudaGraphExecUpdateResultInfo;

template <class = void> hipError_t hipGraphExecUpdate(hipGraphExec_t exec, hipGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
  cudaGraphExecUpdateResultInfo unused;
  if (!info) info = &unused;
  info->errorFromNode = nullptr;
  return hipGraphExecUpdate(exec, graph, &info->errorNode, &info->result);
}

template <class = void> hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamGetCaptureInfo_v2(stream, status);
}

template <class = void>
hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id, hipGraph_t* graph,
                                   const hipGraphNode_t** dependencies = nullptr, size_t* count = nullptr) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, graph, dependencies, count);
}

template <class = void> hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent) {
  return hipMalloc3DArray(array, format, extent, 0);
}

template <class = void> hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* exec, hipGraph_t graph) {
  return hipGraphInstantiateWithFlags(exec, graph, 0);
}

// With a default stream for each thread these names are macros, and another piece has their overloads.
#ifndef __HIP_STREAM_PER_THREAD
template <class T> hipError_t hipMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size, size_t offset = 0) {
  return hipMemcpyToSymbolAsync(symbol, from, size, offset, hipMemcpyHostToDevice);
}

template <class T> hipError_t hipMemcpyFromSymbolAsync(void* to, const T& symbol, size_t size, size_t offset = 0) {
  return hipMemcpyFromSymbolAsync(to, symbol, size, offset, hipMemcpyDeviceToHost);
}

template <class T> hipError_t hipLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0) {
  return hipLaunchCooperativeKernel(reinterpret_cast<const void*>(kernel), grid, block, arguments, static_cast<unsigned>(shared), nullptr);
}
#endif

struct CUctxCreateParams {
  void* execAffinityParams;
  int numExecAffinityParams;
  void* cigParams;
};

// HIP has neither execution affinity nor contexts inside graphics. Only a program that makes contexts
// should hear that they are deprecated.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
template <class = void>
hipError_t hipCtxCreate(hipCtx_t* context, const CUctxCreateParams* parameters, unsigned flags, hipDevice_t device) {
  const bool asks_for_more = parameters && (parameters->numExecAffinityParams || parameters->cigParams);
  return asks_for_more ? hipErrorNotSupported : hipCtxCreate(context, flags, device);
}
#pragma GCC diagnostic pop

namespace hipify {
inline int device_of(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}
}  // namespace hipify

// From ROCm 10.2 on, it is the form with a device's number that HIP lacks.
#if HIP_VERSION >= 71700000
template <class = void> hipError_t hipMemAdvise(const void* memory, size_t size, hipMemoryAdvise advice, int device) {
  const hipMemLocation location = {device == hipCpuDeviceId ? hipMemLocationTypeHost : hipMemLocationTypeDevice, device};
  return hipMemAdvise_v2(memory, size, advice, location);
}
#endif

template <class = void> hipError_t hipMemAdvise(const void* memory, size_t size, hipMemoryAdvise advice, hipMemLocation location) {
  return hipMemAdvise(memory, size, advice, hipify::device_of(location));
}

// CUDA requires the flags to be 0.
template <class = void>
hipError_t hipMemPrefetchAsync(const void* memory, size_t size, hipMemLocation location, unsigned flags, hipStream_t stream = nullptr) {
  return flags ? hipErrorInvalidValue : hipMemPrefetchAsync(memory, size, hipify::device_of(location), stream);
}

#endif
