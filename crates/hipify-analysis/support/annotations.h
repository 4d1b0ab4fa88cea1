// Calling conventions and parameter annotations that have no effect on AMD.
// provides: CUDART_CB CUDARTAPI CUDAAPI CUDA_CB __grid_constant__
#ifndef HIPIFY_ANNOTATIONS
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

#endif
