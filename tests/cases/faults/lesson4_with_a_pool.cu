// A right answer in which a pool of threads runs the chunks. The pool lives on between the calls.
#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

#include "course.cuh"

constexpr int lanes = 3;

class Pool {
 public:
  Pool() {
    for (int i = 0; i < lanes; ++i) std::thread([this] { work(); }).detach();
  }

  template <class Job>
  std::future<void> submit(Job job) {
    const std::lock_guard<std::mutex> lock(mutex_);
    jobs_.emplace_back(job);
    has_jobs_.notify_one();
    return jobs_.back().get_future();
  }

 private:
  void work() {
    while (true) {
      std::unique_lock<std::mutex> lock(mutex_);
      has_jobs_.wait(lock, [&] { return !jobs_.empty(); });
      std::packaged_task<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      job();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::deque<std::packaged_task<void()>> jobs_;
};

struct Lane {
  cudaStream_t stream;
  float* buffer;
  std::future<void> done;
};

void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  static Pool& pool = *new Pool;
  Lane all[lanes];
  for (Lane& lane : all) {
    CUDA_CHECK(cudaStreamCreate(&lane.stream));
    CUDA_CHECK(cudaMalloc(&lane.buffer, chunk * sizeof(float)));
  }
  for (size_t offset = 0; offset < n; offset += chunk) {
    Lane& lane = all[offset / chunk % lanes];
    if (lane.done.valid()) lane.done.get();
    lane.done = pool.submit([=, stream = lane.stream, buffer = lane.buffer] {
      const size_t count = std::min(chunk, n - offset);
      const size_t bytes = count * sizeof(float);
      CUDA_CHECK(cudaMemcpyAsync(buffer, in + offset, bytes, cudaMemcpyDefault, stream));
      transform<<<(count + 255) / 256, 256, 0, stream>>>(buffer, buffer, count, rounds);
      CUDA_CHECK(cudaMemcpyAsync(out + offset, buffer, bytes, cudaMemcpyDefault, stream));
      CUDA_CHECK(cudaStreamSynchronize(stream));
    });
    // The next chunk does not wait for this one.
  }
  for (Lane& lane : all) {
    if (lane.done.valid()) lane.done.get();
    CUDA_CHECK(cudaFree(lane.buffer));
    CUDA_CHECK(cudaStreamDestroy(lane.stream));
  }
}
