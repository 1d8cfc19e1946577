// Polls an event in a non-blocking stream.
#include "course.cuh"

void cpu_work();

void process(const float* in, float* out, float* device, size_t n, int rounds) {
  const size_t bytes = n * sizeof(float);
  const unsigned blocks = (n + 255) / 256;

  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA_CHECK(cudaMemcpyAsync(device, in, bytes, cudaMemcpyHostToDevice, stream));
  transform<<<blocks, 256, 0, stream>>>(device, device, n, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(out, device, bytes, cudaMemcpyDeviceToHost, stream));
  cudaEvent_t done;
  cudaEventCreateWithFlags(&done, cudaEventDisableTiming);
  cudaEventRecord(done, stream);
  cpu_work();
  while (cudaEventQuery(done) != cudaSuccess) {
  }
  cudaEventDestroy(done);
  CUDA_CHECK(cudaStreamDestroy(stream));
}
