#pragma once

#include <chrono>

#include "driver_kit.cuh"

namespace course::driver {

/// From the call until `work` returns, with the GPU idle before.
template <class Work>
double host_us(const Work& work) {
  CUDA_CHECK(cudaDeviceSynchronize());
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The median time from the call until the GPU has done all that `work` queued.
template <class Work>
double done_us(const Work& work) {
  return median_of([&] {
    return host_us([&] {
      work();
      CUDA_CHECK(cudaDeviceSynchronize());
    });
  });
}

inline void copy(void* to, const void* from, size_t bytes, cudaStream_t stream) {
  CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
}

/// Host memory of both kinds, device memory and streams, enough for every experiment.
struct Bench {
  static constexpr size_t count = 1 << 26;
  static constexpr size_t bytes = count * sizeof(float);

  PinnedArray in{count, "in"};
  PinnedArray out{count, "out"};
  DeviceArray device{2 * count, "device"};
  float* pageable = static_cast<float*>(std::calloc(count, sizeof(float)));
  std::array<cudaStream_t, 8> streams{};

  Bench() {
    // Untouched pages would all be one page of zeros, which is quick to read.
    if (!simulated()) poison(pageable, count);
    for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
  }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench() { std::free(pageable); }

  double copy_us(void* to, const void* from, size_t size) const {
    return done_us([&] { copy(to, from, size, streams[0]); });
  }
};

}  // namespace course::driver
