#include <sys/time.h>
#include <algorithm>
#include <chrono>
#include <vector>
#include "course.cuh"
using K = std::chrono::high_resolution_clock;
static double now() { return std::chrono::duration<double>(K::now().time_since_epoch()).count(); }
double upload_bandwidth(void* d, const void* h, size_t b, int r) {
  cudaMemcpy(d, h, b, cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  timespec x, y;
  timespec_get(&x, TIME_UTC);
  for (int i = 0; i < r; i++) cudaMemcpyAsync(d, h, b, cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  timespec_get(&y, TIME_UTC);
  return 1. * b * r / ((y.tv_sec - x.tv_sec) * 1e9 + y.tv_nsec - x.tv_nsec);
}
