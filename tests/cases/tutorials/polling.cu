// The CPU counts while it polls an event, between profiler calls.
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <sys/time.h>

#define CHECK(call)                                                      \
  do {                                                                   \
    cudaError_t e = call;                                                \
    if (e != cudaSuccess) {                                              \
      printf("%s:%d %s\n", __FILE__, __LINE__, cudaGetErrorName(e));     \
      exit(EXIT_FAILURE);                                                \
    }                                                                    \
  } while (0)

double cpuSecond() {
  struct timeval tp;
  gettimeofday(&tp, NULL);
  return (double)tp.tv_sec + (double)tp.tv_usec * 1.e-6;
}

__global__ void increment(int *data, int by) { data[blockIdx.x * blockDim.x + threadIdx.x] += by; }

int main() {
  int n = 4 << 20, *a = 0, *d_a = 0;
  CHECK(cudaMallocHost((void **)&a, n * sizeof(int)));
  CHECK(cudaMalloc((void **)&d_a, n * sizeof(int)));
  memset(a, 0, n * sizeof(int));
  CHECK(cudaMemset(d_a, 255, n * sizeof(int)));
  cudaEvent_t stop;
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaProfilerStart());
  double start = cpuSecond();
  cudaMemcpyAsync(d_a, a, n * sizeof(int), cudaMemcpyHostToDevice, 0);
  increment<<<dim3(n / 512, 1), dim3(512, 1), 0, 0>>>(d_a, 26);
  cudaMemcpyAsync(a, d_a, n * sizeof(int), cudaMemcpyDeviceToHost, 0);
  cudaEventRecord(stop, 0);
  unsigned long counter = 0;
  while (cudaEventQuery(stop) == cudaErrorNotReady) counter++;
  double elapsed = cpuSecond() - start;
  CHECK(cudaProfilerStop());
  printf("waited %d, timed %d, last %d\n", counter > 0, elapsed > 1e-4, a[n - 1]);
  CHECK(cudaDeviceReset());
}
