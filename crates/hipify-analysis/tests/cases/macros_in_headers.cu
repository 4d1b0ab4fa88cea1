// file: names.h
#include <cuda_runtime.h>
#define CREATE_EVENT cudaEventCreate
#define LAUNCH(kernel) kernel<<<1, 1>>>()
// file: main.cu
#include "names.h"
__global__ void child();
__global__ void parent() { LAUNCH(child); }
void record(cudaEvent_t* event) { CREATE_EVENT(event, cudaEventDisableTiming); }
