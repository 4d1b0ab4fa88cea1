// The host must count in the same 32-lane warps as the kernels do. This piece is also C.
// provides: hipify_warp_size
#ifndef HIPIFY_WARP_HOST
#define HIPIFY_WARP_HOST

#ifdef __HIPCC__
__host__ __device__
#endif
static inline int hipify_warp_size(int wave_size) { return wave_size < 32 ? wave_size : 32; }

#endif
