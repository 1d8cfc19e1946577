// C style: a check function, an event in stream 0 around everything, and two orders of issue.
#include <stdio.h>

inline cudaError_t checkCuda(cudaError_t result) {
  if (result != cudaSuccess) {
    fprintf(stderr, "CUDA Runtime Error: %s\n", cudaGetErrorString(result));
    exit(1);
  }
  return result;
}

__global__ void unit(float *a, int offset) {
  int i = offset + threadIdx.x + blockIdx.x * blockDim.x;
  float s = sinf((float)i), c = cosf((float)i);
  a[i] += sqrtf(s * s + c * c);
}

int main(int argc, char **argv) {
  const int threads = 256, nStreams = 4, n = 256 * threads * nStreams, part = n / nStreams;
  cudaDeviceProp prop;
  checkCuda(cudaGetDeviceProperties(&prop, 0));
  checkCuda(cudaSetDevice(0));
  float *a, *d_a, ms;
  checkCuda(cudaMallocHost((void **)&a, n * sizeof(float)));
  checkCuda(cudaMalloc((void **)&d_a, n * sizeof(float)));
  cudaEvent_t start, stop;
  cudaStream_t stream[nStreams];
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  for (int i = 0; i < nStreams; ++i) checkCuda(cudaStreamCreate(&stream[i]));

  for (int by_stage = 0; by_stage < 2; by_stage++) {
    memset(a, 0, n * sizeof(float));
    checkCuda(cudaEventRecord(start, 0));
    for (int step = 0; step < 3 * nStreams; step++) {
      int i = by_stage ? step % nStreams : step / 3, stage = by_stage ? step / nStreams : step % 3;
      if (stage == 0) cudaMemcpyAsync(&d_a[i * part], &a[i * part], part * 4, cudaMemcpyHostToDevice, stream[i]);
      if (stage == 1) unit<<<part / threads, threads, 0, stream[i]>>>(d_a, i * part);
      if (stage == 2) cudaMemcpyAsync(&a[i * part], &d_a[i * part], part * 4, cudaMemcpyDeviceToHost, stream[i]);
    }
    checkCuda(cudaEventRecord(stop, 0));
    checkCuda(cudaEventSynchronize(stop));
    checkCuda(cudaEventElapsedTime(&ms, start, stop));
    float worst = 0;
    for (int i = 0; i < n; i++) worst = fmaxf(worst, fabs(a[i] - 1.0f));
    printf("order %d: took time %d, close %d\n", by_stage, ms > 0, worst < 1e-5);
  }
  cudaFree(d_a);
  cudaFreeHost(a);
  return 0;
}
