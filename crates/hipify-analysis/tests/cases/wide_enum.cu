#include <cuda_runtime.h>
enum : size_t { CAPACITY = 1ull << 40, FLOOR = 4096 };
size_t size() { return max(CAPACITY, FLOOR); }
