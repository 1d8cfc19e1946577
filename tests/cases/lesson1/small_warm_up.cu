#include <sys/time.h>
#include <algorithm>
#include <chrono>
#include <vector>
#include "course.cuh"
using K = std::chrono::high_resolution_clock;
static double now() { return std::chrono::duration<double>(K::now().time_since_epoch()).count(); }
double upload_bandwidth(void* d, const void* h, size_t b, int r) {
  cudaMemcpy(d, h, 1, cudaMemcpyDefault);
  cudaDeviceSynchronize();
  double t = now();
  for (int i = 0; i < r; i++) cudaMemcpyAsync(d, h, b, cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  return b * 1e-9 * r / (now() - t);
}
