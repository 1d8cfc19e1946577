// A right answer to `ring`, in which each of three threads takes the next piece when it is free.
#include <poll.h>

#include <condition_variable>
#include <cstring>
#include <mutex>
#include <thread>

#include "course.cuh"

size_t produce(const float** piece);
void consume(const float* results, size_t count);

void process_all(size_t largest, int rounds) {
  std::mutex producer, consumer;
  std::condition_variable turn_changed;
  size_t taken = 0, turn = 0;
  const auto work = [&](int late_ms) {
    poll(nullptr, 0, late_ms);  // As on a busy machine. sim does not model this time.
    float *host, *device;
    cudaStream_t stream;
    CUDA_CHECK(cudaMallocHost(&host, largest * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&device, largest * sizeof(float)));
    CUDA_CHECK(cudaStreamCreate(&stream));
    while (true) {
      std::unique_lock producing(producer);
      const float* piece;
      const size_t count = produce(&piece), number = taken++;
      if (count == 0) break;
      std::memcpy(host, piece, count * sizeof(float));
      producing.unlock();

      CUDA_CHECK(cudaMemcpyAsync(device, host, count * sizeof(float), cudaMemcpyDefault, stream));
      transform<<<(count + 255) / 256, 256, 0, stream>>>(device, device, count, rounds);
      CUDA_CHECK(cudaMemcpyAsync(host, device, count * sizeof(float), cudaMemcpyDefault, stream));
      CUDA_CHECK(cudaStreamSynchronize(stream));

      std::unique_lock consuming(consumer);
      turn_changed.wait(consuming, [&] { return turn == number; });
      consume(host, count);
      ++turn;
      turn_changed.notify_all();
    }
    CUDA_CHECK(cudaFreeHost(host));
    CUDA_CHECK(cudaFree(device));
    CUDA_CHECK(cudaStreamDestroy(stream));
  };
  std::thread workers[]{std::thread(work, 0), std::thread(work, 30), std::thread(work, 30)};
  for (std::thread& worker : workers) worker.join();
}
