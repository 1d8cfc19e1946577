// A right answer to `ring`. Its host function counts the pieces that it has delivered.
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
  cudaEvent_t downloaded;
};

std::atomic<size_t> delivered;

void deliver(void* data) {
  const Slot* slot = static_cast<Slot*>(data);
  consume(slot->host, slot->count);
  ++delivered;
}

void process_all(size_t largest, int rounds) {
  constexpr size_t slots = 4;
  Slot ring[slots];
  for (Slot& slot : ring) {
    CUDA_CHECK(cudaMallocHost(&slot.host, largest * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&slot.device, largest * sizeof(float)));
    CUDA_CHECK(cudaStreamCreate(&slot.stream));
    CUDA_CHECK(cudaEventCreate(&slot.downloaded));
  }
  cudaStream_t deliveries;
  CUDA_CHECK(cudaStreamCreate(&deliveries));
  delivered = 0;
  const float* piece;
  for (size_t i = 0; const size_t count = produce(&piece); ++i) {
    while (i - delivered >= slots) std::this_thread::yield();
    Slot& slot = ring[i % slots];
    const size_t bytes = count * sizeof(float);
    slot.count = count;
    std::memcpy(slot.host, piece, bytes);
    CUDA_CHECK(cudaMemcpyAsync(slot.device, slot.host, bytes, cudaMemcpyDefault, slot.stream));
    transform<<<(count + 255) / 256, 256, 0, slot.stream>>>(slot.device, slot.device, count,
                                                            rounds);
    CUDA_CHECK(cudaMemcpyAsync(slot.host, slot.device, bytes, cudaMemcpyDefault, slot.stream));
    CUDA_CHECK(cudaEventRecord(slot.downloaded, slot.stream));
    CUDA_CHECK(cudaStreamWaitEvent(deliveries, slot.downloaded));
    CUDA_CHECK(cudaLaunchHostFunc(deliveries, deliver, &slot));
  }
  CUDA_CHECK(cudaStreamSynchronize(deliveries));
  CUDA_CHECK(cudaStreamDestroy(deliveries));
  for (const Slot& slot : ring) {
    CUDA_CHECK(cudaFreeHost(slot.host));
    CUDA_CHECK(cudaFree(slot.device));
    CUDA_CHECK(cudaStreamDestroy(slot.stream));
    CUDA_CHECK(cudaEventDestroy(slot.downloaded));
  }
}
