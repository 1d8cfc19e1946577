// An event after each copy, polled, and the median gap.
#include <algorithm>
#include <vector>

#include "course.cuh"

double upload_bandwidth(void* device, const void* host, size_t bytes, int repeats) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  std::vector<cudaEvent_t> marks(repeats + 1);
  for (cudaEvent_t& mark : marks) {
    cudaEventCreate(&mark);
    cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream);
    cudaEventRecord(mark, stream);
  }
  while (cudaEventQuery(marks.back()) == cudaErrorNotReady) {
  }
  std::vector<float> ms(repeats);
  for (int i = 0; i < repeats; ++i) cudaEventElapsedTime(&ms[i], marks[i], marks[i + 1]);
  std::sort(ms.begin(), ms.end());
  for (cudaEvent_t mark : marks) cudaEventDestroy(mark);
  cudaStreamDestroy(stream);
  return bytes / 1e6 / ms[repeats / 2];
}
