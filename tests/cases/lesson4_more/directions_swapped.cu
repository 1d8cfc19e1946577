#include <algorithm>
#include <cstring>
#include <vector>
#include "course.cuh"

void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  cudaStream_t s[2];
  float* d[2];
  for (int i = 0; i < 2; i++) {
    cudaStreamCreate(&s[i]);
    cudaMalloc(&d[i], chunk * 4);
  }

  for (size_t o = 0, k = 0; o < n; o += chunk, k++) {
    size_t c = std::min(chunk, n - o);
    int b = k % 2;
    cudaMemcpyAsync(d[b], in + o, c * 4, cudaMemcpyDeviceToHost, s[b]);
    transform<<<(c + 255) / 256, 256, 0, s[b]>>>(d[b], d[b], c, rounds);
    cudaMemcpyAsync(out + o, d[b], c * 4, cudaMemcpyHostToDevice, s[b]);
  }
  for (int i = 0; i < 2; i++) cudaStreamSynchronize(s[i]);
  for (int i = 0; i < 2; i++) {
    cudaStreamDestroy(s[i]);
    cudaFree(d[i]);
  }
}
