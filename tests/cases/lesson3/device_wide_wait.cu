// Waits for the whole device.
#include "course.cuh"

void cpu_work();

void process(const float* in, float* out, float* device, size_t n, int rounds) {
  const size_t bytes = n * sizeof(float);
  const unsigned blocks = (n + 255) / 256;

  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreate(&stream));
  CUDA_CHECK(cudaMemcpyAsync(device, in, bytes, cudaMemcpyHostToDevice, stream));
  transform<<<blocks, 256, 0, stream>>>(device, device, n, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(out, device, bytes, cudaMemcpyDeviceToHost, stream));
  cpu_work();
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaStreamDestroy(stream));
}
