// Stopping and pausing a kernel.
// provides: __trap __brkpt __nanosleep
// requires: base
#if defined(HIPIFY_AMD) && !defined(HIPIFY_CONTROL)
#define HIPIFY_CONTROL

HIPIFY_FALLBACK HIPIFY_DEVICE void(__trap)() { __builtin_trap(); }

#ifdef __clang__
HIPIFY_FALLBACK HIPIFY_DEVICE void(__brkpt)() { __builtin_debugtrap(); }
#endif

// CUDA promises a pause between none and twice the time asked for, and at most a millisecond.
// One s_sleep lasts up to 64 cycles.
HIPIFY_FALLBACK HIPIFY_DEVICE void(__nanosleep)(unsigned nanoseconds) {
  for (unsigned steps = hipify::clamped(nanoseconds, 0u, 1000000u) / 64; steps != 0; --steps) {
#ifdef __clang__
    __builtin_amdgcn_s_sleep(1);
#endif
  }
}

#endif
