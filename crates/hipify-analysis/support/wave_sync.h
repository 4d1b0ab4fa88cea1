// __syncwarp for code that uses whole waves. ROCm has it from 7.0.
// provides: __syncwarp
// requires: base
#if defined(HIPIFY_AMD) && HIP_VERSION_MAJOR < 7 && !defined(HIPIFY_WAVE_SYNC)
#define HIPIFY_WAVE_SYNC

HIPIFY_FALLBACK HIPIFY_DEVICE void(__syncwarp)(unsigned long long = ~0ull) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#endif
