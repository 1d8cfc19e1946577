#include "sum.h"

__global__ void add(const float* numbers, float* sum) { atomicAdd(sum, numbers[blockIdx.x]); }

float sum_on_gpu(float* numbers, int n) {
  float* data;
  cudaMalloc(&data, (n + 1) * sizeof(float));
  cudaMemset(data + n, 0, sizeof(float));
  cudaMemcpy(data, numbers, n * sizeof(float), cudaMemcpyDefault);
  add<<<n, 1>>>(data, data + n);
  cudaMemcpy(numbers, data + n, sizeof(float), cudaMemcpyDefault);
  cudaFree(data);
  return numbers[0];
}
