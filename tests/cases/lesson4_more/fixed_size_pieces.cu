// Pieces of its own size, and no streams for small inputs.
#include <algorithm>

#include "course.cuh"
struct Lane {
  cudaStream_t stream;
  float* buffer;
};

void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  chunk = std::min<size_t>(chunk, 1 << 19);
  Lane lanes[2];
  for (Lane& lane : lanes) {
    CUDA_CHECK(cudaStreamCreate(&lane.stream));
    CUDA_CHECK(cudaMalloc(&lane.buffer, chunk * sizeof(float)));
  }
  for (size_t offset = 0; offset < n; offset += chunk) {
    const auto [stream, buffer] = lanes[n < 100000 ? 0 : offset / chunk % 2];
    const size_t count = std::min(chunk, n - offset);
    const size_t bytes = count * sizeof(float);
    const unsigned blocks = (count + 255) / 256;

    CUDA_CHECK(cudaMemcpyAsync(buffer, in + offset, bytes, cudaMemcpyHostToDevice, stream));
    transform<<<blocks, 256, 0, stream>>>(buffer, buffer, count, rounds);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpyAsync(out + offset, buffer, bytes, cudaMemcpyDeviceToHost, stream));
  }
  for (const Lane& lane : lanes) CUDA_CHECK(cudaStreamSynchronize(lane.stream));

  for (const Lane& lane : lanes) {
    CUDA_CHECK(cudaFree(lane.buffer));
    CUDA_CHECK(cudaStreamDestroy(lane.stream));
  }
}
