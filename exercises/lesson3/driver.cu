// Calls the student's process on awkward sizes, then times it beside the course's own versions.
// It gives away an answer, so finish the exercise before you read on.
#include <atomic>

#include "driver_kit.cuh"

void process(const float* in, float* out, float* device, size_t n, int rounds);

namespace {

using namespace course;
using namespace course::driver;

constexpr size_t large_n = (1 << 24) + 12'345;

double cpu_work_us = 50;
std::atomic<int> cpu_work_calls = 0;

struct Workload {
  explicit Workload(size_t n) : n(n), in(n, "in"), out(n, "out"), device(n, "device") {}

  size_t n;
  PinnedArray in;
  PinnedArray out;
  DeviceArray device;
  int rounds = some_rounds();

  void run_student() const {
    cpu_work_calls = 0;
    note_mapping(in, out, n, rounds);
    process(in, out, device, n, rounds);
    use_results(in, out, n);
    note("cpu_work calls", cpu_work_calls);
  }

  void queue_gpu_work() const {
    CUDA_CHECK(cudaMemcpyAsync(device, in, n * sizeof(float), cudaMemcpyDefault));
    launch_transform(device, device, n, rounds);
    CUDA_CHECK(cudaMemcpyAsync(out, device, n * sizeof(float), cudaMemcpyDefault));
  }

  void run_serial() const {
    queue_gpu_work();
    CUDA_CHECK(cudaDeviceSynchronize());
    work_on_cpu(cpu_work_us);
  }

  void run_reference() const {
    queue_gpu_work();
    work_on_cpu(cpu_work_us);
    CUDA_CHECK(cudaDeviceSynchronize());
  }
};

void drive() {
  Workload large(large_n);
  for (const size_t n : {12'345, 1024, 100, 1}) {
    const Workload small(n);
    fill_inputs(small.in, n, seed());
    poison(small.out, n);
    begin_run("output");
    small.run_student();
    end_run();
    save_output(small.out, n, small.rounds);
  }

  const Balance balanced = balance(large.in, large.out, large_n);
  large.rounds = balanced.rounds;
  cpu_work_us = balanced.round_trip_us;
  time_in_turn([&] { large.run_serial(); }, [&] { large.run_reference(); },
               [&] { large.run_student(); });
}

}  // namespace

void cpu_work() {
  ++cpu_work_calls;
  work_on_cpu(cpu_work_us);
}

int main() {
  drive();
  finish();
}
