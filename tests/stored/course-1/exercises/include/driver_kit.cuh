// What the lessons' drivers have in common.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "course.cuh"
#include "harness/driver.h"
#include "harness/inputs.h"

namespace course::driver {

enum class Place { pinned, device };

/// Floats that reports call by `name`.
template <Place place>
class Array {
 public:
  Array(size_t count, const char* name) {
    const size_t bytes = count * sizeof(float);
    CUDA_CHECK(place == Place::pinned ? cudaMallocHost(&data_, bytes) : cudaMalloc(&data_, bytes));
    name_buffer(data_, name);
  }
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { place == Place::pinned ? cudaFreeHost(data_) : cudaFree(data_); }

  operator float*() const { return data_; }

 private:
  float* data_ = nullptr;
};

using PinnedArray = Array<Place::pinned>;
using DeviceArray = Array<Place::device>;

constexpr Conditions with_only(bool Conditions::*condition) {
  Conditions conditions;
  conditions.*condition = true;
  return conditions;
}

constexpr Conditions hollow = with_only(&Conditions::hollow);
constexpr Conditions dirty = with_only(&Conditions::dirty_memory);

/// How often to time something: a model gives the same answer every time.
inline int repetitions() { return simulated() ? 1 : 7; }

/// Differs from check to check, so that no answer can do without the argument.
inline int some_rounds() { return 3 + static_cast<int>(seed() % 20); }

/// In transform.cu, because sim rewrites the launches of a driver's files but not of its headers.
void launch_transform(const float* in, float* out, size_t n, int rounds,
                      cudaStream_t stream = nullptr);

/// The median of what `sample` returns, after a warm-up on a GPU.
template <class Sample>
double median_of(const Sample& sample) {
  if (!simulated()) sample();
  std::vector<double> samples(repetitions());
  for (double& value : samples) value = sample();
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

/// How long work in the default stream usually takes.
template <class Work>
double time_us(const Work& work) {
  cudaEvent_t start, stop;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));
  const double usual_ms = median_of([&] {
    float ms = 0;
    CUDA_CHECK(cudaEventRecord(start));
    work();
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    return ms;
  });
  CUDA_CHECK(cudaEventDestroy(start));
  CUDA_CHECK(cudaEventDestroy(stop));
  return usual_ms * 1e3;
}

/// The rounds with which `transform` on n elements takes about this long.
inline int rounds_for(double microseconds, float* device, size_t n) {
  double rounds = 200;
  for (int step = 0; step < 3; ++step) {
    rounds *= microseconds /
              time_us([&] { launch_transform(device, device, n, static_cast<int>(rounds)); });
    rounds = std::clamp(rounds, 1.0, 1e6);
  }
  return static_cast<int>(rounds);
}

inline double copy_time_us(float* to, const float* from, size_t n) {
  return time_us(
      [&] { CUDA_CHECK(cudaMemcpyAsync(to, from, n * sizeof(float), cudaMemcpyDefault)); });
}

struct Balance {
  int rounds;
  double round_trip_us;  ///< Of the upload, the kernel and the download, one after another.
};

/// The rounds with which `transform` on n elements takes about as long as their two copies.
inline Balance balance(const float* in, float* out, size_t n) {
  const DeviceArray device(n, "device");
  begin_run("tuning", hollow);
  const double upload_us = copy_time_us(device, in, n);
  const double copies_us = upload_us + copy_time_us(out, device, n);
  const int rounds = rounds_for(copies_us, device, n);
  end_run();
  return {rounds, 2 * copies_us};
}

/// Times the three versions in turn after a warm-up, so that a disturbance reaches all alike.
template <class Serial, class Reference, class Student>
void time_in_turn(const Serial& serial, const Reference& reference, const Student& student) {
  const auto run = [](const char* name, const auto& version) {
    begin_run(name, hollow);
    version();
    end_run();
  };
  if (!simulated()) run("warm-up", [&] { serial(), reference(), student(); });
  for (int i = 0; i < repetitions(); ++i) {
    run("serial", serial);
    run("reference", reference);
    run("timed", student);
  }
}

/// What a caller does once the student's function is back: read the result, and reuse the input.
inline void use_results(const float* in, const float* out, size_t n) {
  host_reads(out, n * sizeof(float));
  host_writes(in, n * sizeof(float));
}

/// Downloads a result that the student's code left on the device. The stream waits for no other, so
/// work that is still running shows as a race.
inline void fetch_result(float* host, const float* device, size_t n) {
  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA_CHECK(cudaMemcpyAsync(host, device, n * sizeof(float), cudaMemcpyDefault, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaStreamDestroy(stream));
  host_reads(host, n * sizeof(float));
}

inline cudaDeviceProp device_properties() {
  cudaDeviceProp properties;
  CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
  return properties;
}

/// Notes what expect_outputs_by_trace needs.
inline void note_mapping(const float* in, const float* out, size_t n, int rounds) {
  note("in", static_cast<double>(reinterpret_cast<std::uintptr_t>(in)));
  note("out", static_cast<double>(reinterpret_cast<std::uintptr_t>(out)));
  note("n", static_cast<double>(n));
  note("rounds", rounds);
}

/// Notes what expect_outputs needs.
inline void save_output(const float* out, size_t n, int rounds) {
  note("n", static_cast<double>(n));
  note("rounds", rounds);
  save("out", out, n * sizeof(float));
}

}  // namespace course::driver
