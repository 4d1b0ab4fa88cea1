#include <vector>
#include <cuda_runtime.h>
using Pair = float2;
struct Body { float4 position; float mass; };
struct Complex { float2 z; __device__ Complex(float2 v) : z(v) {} };
__device__ float2 operator*(Complex a, Complex b) { return product(a, b); }
__device__ Pair from_real(float re) { return {re}; }
__device__ float2 copy(float2 z) { return {z}; }
__device__ float2 square(float2 z) { return z * z; }
Body body = {{1, 2}, 3};
std::vector<float2> points = {{1}, {2, 3}};
