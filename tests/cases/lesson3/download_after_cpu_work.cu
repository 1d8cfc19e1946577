#include <sys/time.h>
#include <algorithm>
#include <chrono>
#include <vector>
#include "course.cuh"
void cpu_work();
void process(const float* in, float* out, float* d, size_t n, int r) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMemcpyAsync(d, in, n * 4, cudaMemcpyDefault, s);
  transform<<<(n + 255) / 256, 256, 0, s>>>(d, d, n, r);
  cpu_work();
  cudaMemcpyAsync(out, d, n * 4, cudaMemcpyDefault, s);
  cudaStreamSynchronize(s);
  cudaStreamDestroy(s);
}
