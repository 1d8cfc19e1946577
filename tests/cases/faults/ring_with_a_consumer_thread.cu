// A right answer to `ring`. Tests change how its two threads wait for each other.
#include <atomic>
#include <cstring>
#include <thread>

#include "course.cuh"

size_t produce(const float** piece);
void consume(const float* results, size_t count);

struct Slot {
  float *host, *device;
  size_t count;
  cudaStream_t stream;
};

void process_all(size_t largest, int rounds) {
  constexpr size_t slots = 4;
  Slot ring[slots];
  for (Slot& slot : ring) {
    CUDA_CHECK(cudaMallocHost(&slot.host, largest * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&slot.device, largest * sizeof(float)));
    CUDA_CHECK(cudaStreamCreate(&slot.stream));
  }
  std::atomic<size_t> queued{0}, consumed{0};
  std::thread consumer([&] {
    for (size_t i = 0;; ++i) {
      while (queued == i) std::this_thread::yield();
      const Slot slot = ring[i % slots];
      if (slot.count == 0) return;
      CUDA_CHECK(cudaStreamSynchronize(slot.stream));
      consume(slot.host, slot.count);
      ++consumed;
    }
  });
  for (size_t i = 0, count = 1; count > 0; ++i) {
    const float* piece;
    count = produce(&piece);
    while (i - consumed == slots) std::this_thread::yield();
    Slot& slot = ring[i % slots];
    slot.count = count;
    if (count > 0) {
      const size_t bytes = count * sizeof(float);
      std::memcpy(slot.host, piece, bytes);
      CUDA_CHECK(cudaMemcpyAsync(slot.device, slot.host, bytes, cudaMemcpyDefault, slot.stream));
      transform<<<(count + 255) / 256, 256, 0, slot.stream>>>(slot.device, slot.device, count,
                                                              rounds);
      CUDA_CHECK(cudaMemcpyAsync(slot.host, slot.device, bytes, cudaMemcpyDefault, slot.stream));
    }
    ++queued;
  }
  consumer.join();
  for (const Slot& slot : ring) {
    CUDA_CHECK(cudaFreeHost(slot.host));
    CUDA_CHECK(cudaFree(slot.device));
    CUDA_CHECK(cudaStreamDestroy(slot.stream));
  }
}
