#include "course.cuh"

__global__ void multiply(float* data, int n, float factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] *= factor;
}

// Sets out[i] to factor * in[i], for n elements. Both arrays are in pinned host memory.
void scale(const float* in, float* out, int n, float factor) {
  const size_t bytes = n * sizeof(float);
  float* data;
  CUDA_CHECK(cudaMalloc(&data, bytes));
  CUDA_CHECK(cudaMemcpy(data, in, bytes, cudaMemcpyHostToDevice));
  multiply<<<(n + 255) / 256, 256>>>(data, n, factor);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(out, data, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(data));
}
