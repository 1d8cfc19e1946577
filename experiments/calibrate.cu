// Measures what a profile holds. The values are named after the profile's keys.
#include <cstring>

#include "scramble.h"
#include "stopwatch.cuh"

namespace {

using namespace course::driver;

double gbps(double bytes, double microseconds) { return bytes / microseconds / 1e3; }

void note_attribute(const char* key, cudaDeviceAttr attribute, double scale = 1) {
  int value = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
  note(key, value * scale);
}

void measure_device(const Bench& bench) {
  note_attribute("major", cudaDevAttrComputeCapabilityMajor);
  note_attribute("minor", cudaDevAttrComputeCapabilityMinor);
  note_attribute("multiprocessors", cudaDevAttrMultiProcessorCount);
  note_attribute("threads_per_multiprocessor", cudaDevAttrMaxThreadsPerMultiProcessor);
  note_attribute("copy_engines", cudaDevAttrAsyncEngineCount);
  note_attribute("clock_mhz", cudaDevAttrClockRate, 1e-3);
  int least = 0;
  int greatest = 0;
  CUDA_CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  note("greatest_priority", greatest);
  size_t free = 0;
  size_t total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  note("memory_gib", static_cast<double>(total) / (1 << 30));
  note("memory_gbps", gbps(2.0 * Bench::bytes,
                           bench.copy_us(bench.device + Bench::count, bench.device, Bench::bytes)));

  constexpr size_t n = 1 << 22;
  constexpr int rounds = 2000;
  const double busy_us = done_us([&] { launch_transform(bench.device, bench.device, n, rounds); });
  note("warp_instructions_per_us", n / 32 * course::transform_instructions(rounds) / busy_us);
  note("block_start_us",
       done_us([&] { transform<<<n, 1>>>(bench.device, bench.device, 1, 0); }) / n);
}

void measure_host(const Bench& bench) {
  constexpr size_t bytes = 64 << 20;
  const auto pin_us = [](size_t size) {
    void* memory = nullptr;
    const double time = host_us([&] { CUDA_CHECK(cudaMallocHost(&memory, size)); });
    CUDA_CHECK(cudaFreeHost(memory));
    return time;
  };
  note("pin_us", median_of([&] { return pin_us(4096); }));
  note("pin_gbps", gbps(bytes, median_of([&] { return pin_us(bytes); })));
  note("register_gbps", gbps(bytes, median_of([&] {
                               const double time = host_us(
                                   [&] { CUDA_CHECK(cudaHostRegister(bench.pageable, bytes, 0)); });
                               CUDA_CHECK(cudaHostUnregister(bench.pageable));
                               return time;
                             })));
  note("allocate_us", median_of([] {
         void* memory = nullptr;
         return host_us([&] {
                  CUDA_CHECK(cudaMalloc(&memory, 8 << 20));
                  CUDA_CHECK(cudaFree(memory));
                }) /
                2;
       }));
  note("host_copy_gbps",
       gbps(Bench::bytes, done_us([&] { std::memcpy(bench.out, bench.in, Bench::bytes); })));
  constexpr int calls = 100;
  note("call_us", median_of([&] {
         return host_us([&] {
                  for (int i = 0; i < calls; ++i)
                    copy(bench.device, bench.in, 1 << 20, bench.streams[0]);
                }) /
                calls;
       }));
  note("both_ways_gbps", gbps(Bench::bytes, done_us([&] {
                                copy(bench.device, bench.in, Bench::bytes, bench.streams[0]);
                                copy(bench.out, bench.device + Bench::count, Bench::bytes,
                                     bench.streams[1]);
                              })));
}

void measure_everything(const Bench& bench) {
  begin_run("scalars", hollow);
  measure_device(bench);
  measure_host(bench);
  end_run();

  for (size_t bytes = 4096; bytes <= Bench::bytes; bytes *= 4) {
    begin_run("size", hollow);
    note("sizes", static_cast<double>(bytes));
    note("pinned_upload_us", bench.copy_us(bench.device, bench.in, bytes));
    note("pinned_download_us", bench.copy_us(bench.out, bench.device, bytes));
    note("pageable_upload_us", bench.copy_us(bench.device, bench.pageable, bytes));
    note("pageable_download_us", bench.copy_us(bench.pageable, bench.device, bytes));
    end_run();
  }

  // The gaps between these are the handoff, which only the trace shows.
  begin_run("chain", hollow);
  constexpr size_t n = 1 << 21;
  for (int i = 0; i < 20; ++i) {
    copy(bench.device, bench.in, n * sizeof(float), bench.streams[0]);
    launch_transform(bench.device, bench.device, n, 100, bench.streams[0]);
    copy(bench.out, bench.device, n * sizeof(float), bench.streams[0]);
  }
  end_run();
}

void drive() {
  const Bench bench;
  // The link's speed wanders with the host's other work, so a profile is the median of several
  // looks.
  for (int pass = 0; pass < std::min(5, repetitions()); ++pass) measure_everything(bench);
}

}  // namespace

int main() {
  drive();
  finish();
}
