// Kernels that watch the clock or sleep, in streams with priorities, timed by the host.
#include <nvtx3/nvToolsExt.h>

#include <chrono>
#include <cstdio>

__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) __nanosleep(100);
}

double seconds_for(cudaStream_t* streams, int used) {
  nvtxRangePushA("four kernels");
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < 4; ++i) spin<<<1, 1, 0, streams[i % used]>>>(40000000);
  cudaDeviceSynchronize();
  nvtxRangePop();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main() {
  int least, greatest, concurrent, version;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentKernels, 0);
  cudaRuntimeGetVersion(&version);
  cudaStream_t streams[4];
  for (int i = 0; i < 4; ++i) cudaStreamCreateWithPriority(&streams[i], cudaStreamNonBlocking, i % 2 ? greatest : least);
  seconds_for(streams, 4);
  const double ratio = seconds_for(streams, 1) / seconds_for(streams, 4);
  std::printf("%d %d %d: about %.0f times as fast\n", greatest < least, concurrent, version >= 12000, ratio);
}
