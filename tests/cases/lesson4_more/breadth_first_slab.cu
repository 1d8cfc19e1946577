// Four lanes in one allocation, issued stage by stage through a macro.
#include <algorithm>

#include "course.cuh"

#define LANES 4
#define EACH_LANE for (size_t l = 0, at = base; l < LANES && at < n; ++l, at += chunk)
#define COUNT std::min(chunk, n - at)
#define LAUNCH(kernel, threads, stream) kernel << <(threads + 1023) >> 10, 1 << 10, 0, stream >> >

void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  cudaStream_t s[LANES];
  float* slab;
  cudaMalloc((void**)&slab, LANES * chunk * 4);
  for (auto& stream : s) cudaStreamCreate(&stream);
  for (size_t base = 0; base < n; base += LANES * chunk) {
    EACH_LANE cudaMemcpyAsync(slab + l * chunk, in + at, COUNT * 4, cudaMemcpyDefault, s[l]);
    EACH_LANE LAUNCH(transform, COUNT, s[l])(slab + l * chunk, slab + l * chunk, COUNT, rounds);
    EACH_LANE cudaMemcpyAsync(out + at, slab + l * chunk, COUNT * 4, cudaMemcpyDefault, s[l]);
  }
  cudaStreamSynchronize(0);
  for (auto& stream : s) cudaStreamDestroy(stream);
  cudaFree(slab);
}
