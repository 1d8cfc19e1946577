// A right answer to `ring`. Each OpenMP thread takes one piece at a time through all the steps.
#include <atomic>
#include <cstring>

#include "course.cuh"

size_t produce(const float** piece);
void consume(const float* results, size_t count);

void process_all(size_t largest, int rounds) {
  size_t taken = 0;
  std::atomic<size_t> consumed{0};
#pragma omp parallel num_threads(4)
  {
    float *host, *device;
    cudaStream_t stream;
    CUDA_CHECK(cudaMallocHost(&host, largest * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&device, largest * sizeof(float)));
    CUDA_CHECK(cudaStreamCreate(&stream));
    while (true) {
      size_t count, number;
#pragma omp critical
      {
        const float* piece;
        count = produce(&piece);
        number = taken++;
        if (count > 0) std::memcpy(host, piece, count * sizeof(float));
      }
      if (count == 0) break;
      CUDA_CHECK(cudaMemcpyAsync(device, host, count * sizeof(float), cudaMemcpyDefault, stream));
      transform<<<(count + 255) / 256, 256, 0, stream>>>(device, device, count, rounds);
      CUDA_CHECK(cudaMemcpyAsync(host, device, count * sizeof(float), cudaMemcpyDefault, stream));
      CUDA_CHECK(cudaStreamSynchronize(stream));
      while (consumed != number) continue;
      consume(host, count);
      ++consumed;
    }
    CUDA_CHECK(cudaFreeHost(host));
    CUDA_CHECK(cudaFree(device));
    CUDA_CHECK(cudaStreamDestroy(stream));
  }
}
