// Calling conventions and parameter annotations that HIP does not define.
// provides: CUDART_CB CUDARTAPI CUDAAPI CUDA_CB __grid_constant__ __maxnreg__ __builtin_align__
// provides: __device_builtin__ __cudart_builtin__ __inline_hint__
#if !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__CUDACC__) && !defined(HIPIFY_ANNOTATIONS)
#define HIPIFY_ANNOTATIONS

#ifndef CUDART_CB
#define CUDART_CB
#endif
#ifndef CUDARTAPI
#define CUDARTAPI
#endif
#ifndef CUDAAPI
#define CUDAAPI
#endif
#ifndef CUDA_CB
#define CUDA_CB
#endif
#ifndef __grid_constant__
#define __grid_constant__
#endif
#ifndef __device_builtin__
#define __device_builtin__
#endif
#ifndef __cudart_builtin__
#define __cudart_builtin__
#endif
#ifndef __inline_hint__
#define __inline_hint__
#endif
#ifndef __maxnreg__
#define __maxnreg__(registers)
#endif
#ifndef __builtin_align__
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))
#endif

#endif
