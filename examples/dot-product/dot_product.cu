// A dot product that sums within each warp. Renaming alone would get it wrong on 64-lane hardware.
#include <cstdio>
#include <vector>

#include "check.h"

__global__ void dot(const float* a, const float* b, float* result, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? a[i] * b[i] : 0.0f;
    for (int offset = 16; offset > 0; offset /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(result, sum);
    }
}

int main() {
    const int n = 4096;
    const std::vector<float> twos(n, 2.0f);

    float *values, *result;
    CHECK(cudaMalloc(&values, n * sizeof(float)));
    CHECK(cudaMalloc(&result, sizeof(float)));
    CHECK(cudaMemcpy(values, twos.data(), n * sizeof(float), cudaMemcpyHostToDevice));
    CHECK(cudaMemset(result, 0, sizeof(float)));

    dot<<<(n + 255) / 256, 256>>>(values, values, result, n);
    CHECK(cudaGetLastError());

    float sum;
    CHECK(cudaMemcpy(&sum, result, sizeof(float), cudaMemcpyDeviceToHost));
    std::printf("%g, expected %d\n", sum, 4 * n);

    CHECK(cudaFree(values));
    CHECK(cudaFree(result));
    return sum == 4 * n ? 0 : 1;
}
