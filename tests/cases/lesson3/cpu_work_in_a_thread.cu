// The CPU work gets a thread, while this one waits.
#include <thread>

#include "course.cuh"

void cpu_work();

void process(const float* in, float* out, float* device, size_t n, int rounds) {
  const size_t bytes = n * sizeof(float);
  const unsigned blocks = (n + 255) / 256;

  std::thread worker(cpu_work);
  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreate(&stream));
  CUDA_CHECK(cudaMemcpyAsync(device, in, bytes, cudaMemcpyHostToDevice, stream));
  transform<<<blocks, 256, 0, stream>>>(device, device, n, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(out, device, bytes, cudaMemcpyDeviceToHost, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));
  worker.join();
  CUDA_CHECK(cudaStreamDestroy(stream));
}
