// Enough of HIP to run kernels on a CPU as an AMD GPU with waves of MODEL_WAVE lanes would.
//
// Each thread is a coroutine that stops at every cross-lane operation. As in lock-step hardware, an
// operation sees only the lanes of the wave that stand at the same place, and the lanes that lag
// behind go first. A place is the chain of call sites, so build with -O0 -finstrument-functions.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_VERSION_MAJOR 6
#define __HIP_PLATFORM_AMD__

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#define __host__
#define __device__
#define __global__
#define __forceinline__ inline
#define __shared__ static

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
static dim3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = MODEL_WAVE;

struct char4 { char x, y, z, w; };
struct uchar4 { unsigned char x, y, z, w; };
struct short2 { short x, y; };
struct ushort2 { unsigned short x, y; };
struct float2 { float x, y; };
struct double2 { double x, y; };
struct alignas(16) uint4 { unsigned x, y, z, w; };

namespace model {

enum Stop { running, at_operation, at_barrier, finished };

struct Lane {
  ucontext_t context;
  Stop stop;
  void* calls[64];
  unsigned depth;
  int operand;
  char stack[1 << 16];
};

static Lane lanes[256];
static Lane* current;
static ucontext_t hardware;
static void (*kernel)();
// What each wave's last operation saw.
static struct { uint64_t active; int operands[MODEL_WAVE]; } waves[256 / MODEL_WAVE];

inline unsigned rank() { return threadIdx.x + blockDim.x * threadIdx.y; }

inline void pause(Stop stop) {
  if (!current) abort();
  current->stop = stop;
  swapcontext(&current->context, &hardware);
}

inline int compare_places(const Lane& a, const Lane& b) {
  for (unsigned at = 0; at < a.depth && at < b.depth; ++at) {
    if (a.calls[at] != b.calls[at]) return a.calls[at] < b.calls[at] ? -1 : 1;
  }
  return 0;
}

inline void resume(unsigned index) {
  threadIdx = dim3(index % blockDim.x, index / blockDim.x, 0);
  current = &lanes[index];
  swapcontext(&hardware, &current->context);
  current = nullptr;
}

// Performs the earliest operation that lanes of a wave wait at, if there is one.
inline bool step(unsigned first, unsigned end) {
  auto& wave = waves[first / MODEL_WAVE];
  const Lane* earliest = nullptr;
  for (unsigned at = first; at < end; ++at) {
    if (lanes[at].stop == at_operation && (!earliest || compare_places(lanes[at], *earliest) < 0)) earliest = &lanes[at];
  }
  wave = {};
  for (unsigned at = first; at < end; ++at) {
    if (lanes[at].stop != at_operation || compare_places(lanes[at], *earliest) != 0) continue;
    wave.active |= 1ull << (at - first);
    wave.operands[at - first] = lanes[at].operand;
  }
  for (unsigned at = first; at < end; ++at) {
    if (wave.active >> (at - first) & 1) resume(at);
  }
  return earliest;
}

inline void run_in_lock_step(unsigned threads) {
  for (unsigned at = 0; at < threads; ++at) {
    Lane& lane = lanes[at];
    getcontext(&lane.context);
    lane.context.uc_stack.ss_sp = lane.stack;
    lane.context.uc_stack.ss_size = sizeof lane.stack;
    lane.depth = 0;
    makecontext(&lane.context, [] { kernel(), pause(finished); }, 0);
    resume(at);
  }
  for (bool busy = true; busy;) {
    busy = false;
    for (unsigned first = 0; first < threads; first += MODEL_WAVE) {
      busy |= step(first, first + MODEL_WAVE < threads ? first + MODEL_WAVE : threads);
    }
    for (unsigned at = 0, idle = !busy; idle && at < threads; ++at) {
      if (lanes[at].stop == at_barrier) resume(at), busy = true;
    }
  }
}

// Threads that never cooperate need no coroutines.
inline void launch(void (*body)(), unsigned blocks, dim3 block, bool cooperates) {
  kernel = body, gridDim = blocks, blockDim = block;
  for (blockIdx = dim3(0, 0, 0); blockIdx.x < blocks; ++blockIdx.x) {
    if (cooperates) run_in_lock_step(block.x * block.y);
    for (threadIdx = dim3(0, 0, 0); !cooperates && threadIdx.x < block.x; ++threadIdx.x) body();
  }
}

inline const auto& operation(int operand) {
  current->operand = operand;
  pause(at_operation);
  return waves[rank() / MODEL_WAVE];
}

template <class T, class Update> T atomically(T* address, Update update) {
  const T old = *address;
  *address = update(old);
  return old;
}

}  // namespace model

extern "C" __attribute__((no_instrument_function)) void __cyg_profile_func_enter(void*, void* call_site) {
  if (model::current) model::current->calls[model::current->depth++] = call_site;
}
extern "C" __attribute__((no_instrument_function)) void __cyg_profile_func_exit(void*, void*) {
  if (model::current) --model::current->depth;
}

inline unsigned __lane_id() { return model::rank() % MODEL_WAVE; }
inline void __syncthreads() { model::pause(model::at_barrier); }
inline void __builtin_amdgcn_wave_barrier() { model::operation(0); }
inline void __builtin_amdgcn_fence(int, const char*) {}
inline void __threadfence_block() {}
inline void __threadfence() {}
inline void __threadfence_system() {}

inline unsigned long long __ballot(int predicate) {
  const auto& wave = model::operation(predicate);
  unsigned long long lanes = 0;
  for (int lane = 0; lane < MODEL_WAVE; ++lane) lanes |= static_cast<unsigned long long>(wave.operands[lane] != 0) << lane;
  return lanes;
}

// A lane that is not active gives zero.
inline int __shfl(int value, int lane, int width = warpSize) {
  return model::operation(value).operands[__lane_id() / width * width + (lane & (width - 1))];
}

inline unsigned __popc(unsigned bits) { return __builtin_popcount(bits); }
inline unsigned __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
inline int __ffs(unsigned bits) { return __builtin_ffs(bits); }
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }
inline int __ffsll(unsigned long long bits) { return __builtin_ffsll(bits); }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return (a > b ? a - b : b - a) + sum; }

// These return int, as HIP's do.
inline int __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : -1;
  for (int step = offset < 0 ? -1 : 1; base < 32; base += step) {
    if (mask >> base & 1 && (offset -= step) == 0) return base;
  }
  return -1;
}

// As in HIP's host code.
inline int min(int a, int b) { return a < b ? a : b; }
inline int max(int a, int b) { return a > b ? a : b; }

#define MODEL_ATOMIC(name, next) \
  inline unsigned name(unsigned* address, unsigned value) { return model::atomically(address, [=](unsigned old) { return next; }); }
MODEL_ATOMIC(atomicAdd, old + value)
MODEL_ATOMIC(atomicSub, old - value)
MODEL_ATOMIC(atomicExch, ((void)old, value))
MODEL_ATOMIC(atomicMin, old < value ? old : value)
MODEL_ATOMIC(atomicMax, old > value ? old : value)
MODEL_ATOMIC(atomicAnd, old & value)
MODEL_ATOMIC(atomicOr, old | value)
MODEL_ATOMIC(atomicXor, old ^ value)
MODEL_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
MODEL_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
inline unsigned atomicCAS(unsigned* address, unsigned expected, unsigned value) {
  return model::atomically(address, [=](unsigned old) { return old == expected ? value : old; });
}
#define atomicCAS_system atomicCAS

enum hipError_t { hipSuccess };
enum hipMemcpyKind { hipMemcpyHostToDevice, hipMemcpyDeviceToHost };
enum hipDeviceAttribute_t { hipDeviceAttributeWarpSize };
struct hipDeviceProp_t { int warpSize; };
template <class T> hipError_t hipMalloc(T** at, size_t bytes) { return *at = static_cast<T*>(malloc(bytes)), hipSuccess; }
inline hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind) { return memcpy(to, from, bytes), hipSuccess; }
inline hipError_t hipGetDeviceProperties(hipDeviceProp_t* device, int) { return device->warpSize = MODEL_WAVE, hipSuccess; }
inline hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t, int) { return *value = MODEL_WAVE, hipSuccess; }
