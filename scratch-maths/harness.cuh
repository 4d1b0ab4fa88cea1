// Runs each case on fixed inputs, and prints its name, a digest of all its results and a few of them.
// With an argument, it prints every result of the cases whose names start so.
#pragma once
#include <cuda_runtime.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Three operands of each type. An `h` holds two 16-bit floating-point numbers.
struct Input {
  uint32_t a, b, c, ha, hb, hc;
  uint64_t la, lb, lc;
  float fa, fb, fc;
  double da, db, dc;
  // 16 aligned bytes of global memory for this thread.
  uint32_t* memory;
  unsigned thread;
};

template <class To, class From> __host__ __device__ To as(From from) {
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// One NaN is as good as another.
template <class T> __device__ uint64_t bits(T value) { return static_cast<uint64_t>(value); }
__device__ inline uint64_t bits(float value) { return value != value ? 0x7fffffff : as<uint32_t>(value); }
__device__ inline uint64_t bits(double value) { return value != value ? ~0ull >> 1 : as<uint64_t>(value); }
__host__ __device__ inline uint64_t both(uint64_t a, uint64_t b) { return (a ^ a >> 29) * 0x9e3779b97f4a7c15 + b; }

namespace harness {

constexpr unsigned edge_rows = 16 * 16 * 16, rows = 2 * edge_rows;

constexpr uint32_t words[16] = {0, 1, 7, 31, 32, 33, 64, 0x100, 0x7fff8000, 0x80007fff, 0x7f80ff01, 0x80808080,
                                0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
constexpr uint32_t halves[16] = {0x00008000, 0x80000000, 0x00018001, 0x03ff007f, 0x04000080, 0x3c003f80, 0xbc00bf80, 0x3c013f81,
                                 0x38003f00, 0x41004020, 0x7bff7f7f, 0xfbffff7f, 0x7c007f80, 0xfc00ff80, 0x7fff4f00, 0x5bf87fff};
constexpr uint32_t floats[16] = {0, 0x80000000, 1, 0x807fffff, 0x00800000, 0x3f800000, 0xbf800000, 0x3f800001, 0x3f7fffff,
                                 0xc0200000, 0x4f000000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
constexpr uint64_t doubles[16] = {0, 1ull << 63, 1, 0x800fffffffffffff, 1ull << 52, 0x3ffull << 52, 0xbffull << 52,
                                  0x3ff0000000000001, 0x3fefffffffffffff, 0xc004ull << 48, 0x43eull << 52, 0x7fefffffffffffff,
                                  0xffefffffffffffff, 0x7ffull << 52, 0xfffull << 52, 0x7ff8ull << 48};

static uint64_t next_random() {
  static uint64_t state = 1;
  state = both(state, 0x632be59bd9b4e019);
  return both(state, 0) ^ state >> 32;
}

// The first rows have every triple of edge values. The others are random, and in every other one the
// exponents are close, so that sums cancel and round.
static Input input_of(unsigned row) {
  Input in = {};
  uint32_t *word[] = {&in.a, &in.b, &in.c}, *pair[] = {&in.ha, &in.hb, &in.hc};
  uint64_t* wide[] = {&in.la, &in.lb, &in.lc};
  float* single[] = {&in.fa, &in.fb, &in.fc};
  double* precise[] = {&in.da, &in.db, &in.dc};
  for (unsigned at = 0; at < 3; ++at) {
    const unsigned edge = row >> 4 * at & 15;
    const bool is_edge = row < edge_rows, is_close = row % 2;
    const uint64_t x = next_random(), y = next_random();
    *word[at] = is_edge ? words[edge] : x >> 32;
    *wide[at] = is_edge ? static_cast<uint64_t>(words[edge]) << 32 | (edge % 2 ? words[edge] : 0) : y;
    *pair[at] = is_edge ? halves[edge] : is_close ? (x & 0x87ff87ff) + 0x3b003b00 : x;
    *single[at] = as<float, uint32_t>(is_edge ? floats[edge] : is_close ? (y & 0x87ffffff) + 0x3e000000 : y);
    *precise[at] = as<double, uint64_t>(is_edge ? doubles[edge] : is_close ? (x & 0x81ffffffffffffff) + (0x3eull << 56) : x);
  }
  return in;
}

static void require(cudaError_t status) {
  if (status != cudaSuccess) exit(1);
}

static Input* inputs;
static uint64_t* results;
static uint32_t* memory;

template <uint64_t (*Case)(Input)> __global__ void kernel(const Input* all, uint64_t* out, uint32_t* scratch) {
  const unsigned thread = threadIdx.x + blockDim.x * threadIdx.y, row = blockIdx.x * blockDim.x * blockDim.y + thread;
  Input in = all[row];
  in.thread = thread;
  in.memory = scratch + 4 * row;
  in.memory[0] = in.a, in.memory[1] = in.b, in.memory[2] = in.c, in.memory[3] = in.ha;
  out[row] = Case(in);
}

// Threads that cooperate run in two blocks of two dimensions, on random rows.
template <uint64_t (*Case)(Input)> void launch(unsigned threads) {
  static const Input* first;
  first = inputs + (threads ? edge_rows : 0);
  const unsigned blocks = threads ? 2 : rows / 256;
  const dim3 block = threads ? dim3(threads / 2, 2) : dim3(256);
#ifdef MODEL_WAVE
  model::launch([] { kernel<Case>(first, results, memory); }, blocks, block, threads != 0);
#else
  kernel<Case><<<blocks, block>>>(first, results, memory);
#endif
}

struct Entry {
  const char* name;
  void (*run)(unsigned);
  unsigned threads;
};
static Entry entries[512];
static unsigned entry_count;

}  // namespace harness

#define BLOCK_CASE(name, threads)                                                                               \
  __device__ uint64_t case_##name(Input);                                                                       \
  static harness::Entry entry_##name = harness::entries[harness::entry_count++] = {#name, harness::launch<case_##name>, threads}; \
  __device__ uint64_t case_##name(Input in)
#define CASE(name) BLOCK_CASE(name, 0)
// Three warps leave the second wave of 64 lanes half empty.
#define WARP_CASE(name) BLOCK_CASE(name, 96)

int main(int count, char** arguments) {
  using namespace harness;
  static Input all[rows];
  static uint64_t got[rows];
  for (unsigned row = 0; row < rows; ++row) all[row] = input_of(row);
  require(cudaMalloc(&inputs, sizeof all));
  require(cudaMalloc(&results, sizeof got));
  require(cudaMalloc(&memory, 16 * rows));
  require(cudaMemcpy(inputs, all, sizeof all, cudaMemcpyHostToDevice));
  for (const Entry* entry = entries; entry != entries + entry_count; ++entry) {
    if (count > 1 && strncmp(entry->name, arguments[1], strlen(arguments[1])) != 0) continue;
    entry->run(entry->threads);
    require(cudaMemcpy(got, results, sizeof got, cudaMemcpyDeviceToHost));
    const unsigned used = entry->threads ? 2 * entry->threads : rows;
    uint64_t digest = 0;
    for (unsigned row = 0; row < used; ++row) {
      digest = both(digest, got[row]);
      if (count > 1) printf("%s %x %llx\n", entry->name, row, static_cast<unsigned long long>(got[row]));
    }
    printf("%s %016llx", entry->name, static_cast<unsigned long long>(digest));
    const unsigned shown[] = {0x0d2, 0x5bb, 0xf7c};
    for (unsigned row : shown) printf(" %llx", static_cast<unsigned long long>(got[row % used]));
    printf("\n");
  }
}
