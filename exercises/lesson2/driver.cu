// Calls the student's two functions on awkward sizes, times the batches beside a pageable version,
// and on sim ends with a machine that refuses to pin.
#include <vector>

#include "driver_kit.cuh"

cudaError_t process_batches(int batches, float* device, size_t count, int rounds);
cudaError_t process_in_place(float* data, float* device, size_t count, int rounds);

namespace {

using namespace course;
using namespace course::driver;

constexpr size_t large_count = 1 << 22;
constexpr int timed_batches = 8;

// All the batches, end to end. Empty while timing, when only the copies matter.
std::vector<float> source;
std::vector<float> results;

bool is_batch(int index, size_t count) {
  return index >= 0 && (index + 1) * count <= source.size();
}

void check_batches(const char* run, int batches, size_t count, const Conditions& conditions = {}) {
  const DeviceArray device(count, "device");
  const int rounds = some_rounds() + batches;  // So that no fixed number is right by luck.
  source = inputs(batches * count, seed());
  results.resize(source.size());
  poison(results.data(), results.size());
  begin_run(run, conditions);
  note("returned", process_batches(batches, device, count, rounds));
  end_run();
  note("batches", batches);
  note("chunk", static_cast<double>(count));
  save_output(results.data(), results.size(), rounds);
  source.clear();
}

void check_in_place(const char* run, size_t count, const Conditions& conditions = {}) {
  const DeviceArray device(count, "device");
  // Never freed, so that an array which was left pinned shows as that, and as nothing else.
  float* data = new float[count];
  fill_inputs(data, count, seed());
  const int rounds = some_rounds() + static_cast<int>(count % 7);
  begin_run(run, conditions);
  note("returned", process_in_place(data, device, count, rounds));
  use_results(data, data, count);
  end_run();
  save_output(data, count, rounds);
}

void run_pageable(float* host, float* device) {
  for (int index = 0; index < timed_batches; ++index) {
    CUDA_CHECK(cudaMemcpy(device, host, large_count * sizeof(float), cudaMemcpyDefault));
    launch_transform(device, device, large_count, 1);
    CUDA_CHECK(cudaMemcpy(host, device, large_count * sizeof(float), cudaMemcpyDefault));
  }
}

void drive() {
  const DeviceArray device(large_count, "device");
  // The two largest counts differ only in the number of batches, for the checker to compare.
  check_batches("output", 16, 1000);
  check_batches("output", 8, 1000);
  check_batches("output", 3, 256);
  check_batches("output", 1, 1);
  for (const size_t count : {12'345, 1}) check_in_place("output", count);

  std::vector<float> pageable(large_count);
  for (int i = 0; i < std::min(3, repetitions()); ++i) {
    begin_run("serial", hollow);
    run_pageable(pageable.data(), device);
    end_run();
    begin_run("timed", hollow);
    process_batches(timed_batches, device, large_count, 1);
    end_run();
  }

  if (!simulated()) return;
  Conditions refusing;
  refusing.refuse_pinning = true;
  check_batches("refused", 3, 1000, refusing);
  check_in_place("refused", 1000, refusing);
}

}  // namespace

void load_batch(int index, float* batch, size_t count) {
  if (!is_batch(index, count)) return;
  host_writes(batch, count * sizeof(float));
  std::copy_n(&source[index * count], count, batch);
}

void store_batch(int index, const float* batch, size_t count) {
  if (!is_batch(index, count)) return;
  host_reads(batch, count * sizeof(float));
  std::copy_n(batch, count, &results[index * count]);
}

int main() {
  drive();
  finish();
}
