// Two halves in the per-thread stream.
#include "course.cuh"

void cpu_work();

void process(const float* in, float* out, float* device, size_t n, int rounds) {
  const size_t sizes[] = {n / 2, n - n / 2};
  size_t at = 0;
  for (const size_t size : sizes) {
    if (size == 0) continue;
    cudaMemcpyAsync(device + at, in + at, size * 4, cudaMemcpyDefault, cudaStreamPerThread);
    transform<<<size / 512 + 1, 512, 0, cudaStreamPerThread>>>(device + at, device + at, size, rounds);
    cudaMemcpyAsync(out + at, device + at, size * 4, cudaMemcpyDefault, cudaStreamPerThread);
    at += size;
  }
  cpu_work();
  cudaStreamSynchronize(cudaStreamPerThread);
}
