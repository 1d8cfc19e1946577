// Applies the student's measurement to pageable and pinned memory. On sim it also changes the link
// under it, to see whether the figure follows.
#include <cstdlib>
#include <vector>

#include "driver_kit.cuh"

double upload_bandwidth(void* device, const void* host, size_t bytes, int repeats);

namespace {

using namespace course;
using namespace course::driver;

constexpr size_t large_n = 1 << 23;

void check_arrival(float* host, size_t n) {
  const DeviceArray device(n, "device");
  std::vector<float> arrived(n);
  fill_inputs(host, n, seed());
  CUDA_CHECK(cudaMemset(device, poison_byte, n * sizeof(float)));
  constexpr int repeats = 2;
  begin_run("output");
  note("repeats", repeats);
  upload_bandwidth(device, host, n * sizeof(float), repeats);
  end_run();
  CUDA_CHECK(cudaMemcpy(arrived.data(), device, n * sizeof(float), cudaMemcpyDefault));
  save_output(arrived.data(), n, 0);
}

void measure(const char* run, float* device, const float* host, int repeats,
             const Conditions& conditions = hollow) {
  begin_run(run, conditions);
  note("repeats", repeats);
  note("GB/s", upload_bandwidth(device, host, large_n * sizeof(float), repeats));
  end_run();
}

void drive() {
  const DeviceArray device(large_n, "device");
  const PinnedArray pinned(large_n, "host");
  std::vector<float> pageable(large_n);
  for (const size_t n : {100'003, 1}) {
    check_arrival(pageable.data(), n);
    check_arrival(pinned, n + 1);
  }

  constexpr int repeats = 5;
  for (int i = 0; i < std::min(3, repetitions()); ++i) {
    measure("serial", device, pageable.data(), repeats);
    measure("timed", device, pinned, repeats);
  }
  if (!simulated()) return;

  // Short runs of different lengths, so that a coarse clock cannot be right in all by luck.
  Conditions slow_link = hollow;
  for (const double delay_us : {300, 410, 520}) {
    slow_link.copy_delay_us = delay_us;
    measure("slow link", device, pinned, 3, slow_link);
  }
  // No answer can know this delay. It is so long that it changes no other verdict.
  slow_link.copy_delay_us = 50'000 + static_cast<double>(seed() % 50'000);
  measure("slow link", device, pinned, repeats + 3, slow_link);

  Conditions cold_start = hollow;
  cold_start.first_copy_delay_us = 20'000;
  measure("cold start", device, pinned, repeats, cold_start);
}

}  // namespace

int main() {
  drive();
  finish();
}
