// Times every copy with gettimeofday, and keeps the best.
#include <sys/time.h>

#include "course.cuh"

static double seconds() {
  struct timeval now;
  gettimeofday(&now, NULL);
  return now.tv_sec + now.tv_usec * 1e-6;
}

double upload_bandwidth(void* device, const void* host, size_t bytes, int repeats) {
  double best = 1e30;
  for (int i = 0; i <= repeats; i++) {
    double start = seconds();
    CUDA_CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyDefault, 0));
    CUDA_CHECK(cudaStreamSynchronize(0));
    best = fmin(best, seconds() - start);
  }
  return bytes / best * 1e-9;
}
