// Two host threads, each waiting after every chunk.
#include <algorithm>
#include <thread>

#include "course.cuh"

void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  const auto lane = [=](size_t first) {
    float* d;
    CUDA_CHECK(cudaMallocAsync(&d, chunk * 4, cudaStreamPerThread));
    for (size_t at = first; at < n; at += 2 * chunk) {
      const size_t count = std::min(chunk, n - at);
      cudaMemcpyAsync(d, in + at, count * 4, cudaMemcpyDefault, cudaStreamPerThread);
      transform<<<(count + 255) / 256, 256, 0, cudaStreamPerThread>>>(d, d, count, rounds);
      cudaMemcpyAsync(out + at, d, count * 4, cudaMemcpyDefault, cudaStreamPerThread);
      cudaStreamSynchronize(cudaStreamPerThread);
    }
    CUDA_CHECK(cudaFreeAsync(d, cudaStreamPerThread));
    cudaStreamSynchronize(cudaStreamPerThread);
  };
  std::thread other(lane, chunk);
  lane(0);
  other.join();
}
