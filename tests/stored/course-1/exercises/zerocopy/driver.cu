// Calls the student's two functions on awkward sizes, also for a GPU that cannot map host memory,
// and times the single pass beside the course's own versions.
#include "driver_kit.cuh"

void transform_once(const cudaDeviceProp& gpu, const float* in, float* out, size_t n, int rounds);
void transform_repeatedly(const float* in, float* out, size_t n, int rounds, int passes);

namespace {

using namespace course;
using namespace course::driver;

constexpr size_t large_n = (1 << 25) + 12'345;

// With unified addressing, which CUDA 12 and 13 always have, all pinned memory is mapped.
struct Workload {
  explicit Workload(size_t n) : n(n), in(n, "in"), out(n, "out") {}

  size_t n;
  PinnedArray in;
  PinnedArray out;

  void once(const cudaDeviceProp& gpu, int rounds) const {
    note_mapping(in, out, n, rounds);
    transform_once(gpu, in, out, n, rounds);
    use_results(in, out, n);
  }

  void repeatedly(int rounds, int passes) const {
    note_mapping(in, out, n, rounds * passes);
    transform_repeatedly(in, out, n, rounds, passes);
    use_results(in, out, n);
  }

  template <class Work>
  void check_output(const char* run, const Work& work) const {
    fill_inputs(in, n, seed());
    poison(out, n);
    begin_run(run);
    work();
    end_run();
    save("out", out, n * sizeof(float));
  }

  void run_serial(float* device, int rounds) const {
    CUDA_CHECK(cudaMemcpy(device, in, n * sizeof(float), cudaMemcpyDefault));
    launch_transform(device, device, n, rounds);
    CUDA_CHECK(cudaMemcpy(out, device, n * sizeof(float), cudaMemcpyDefault));
  }
};

void drive() {
  const Workload large(large_n);
  const DeviceArray device(large_n, "device");
  const cudaDeviceProp gpu = device_properties();
  cudaDeviceProp unable = gpu;
  unable.canMapHostMemory = 0;

  for (const auto& size : {std::pair(12'345, 5), {1024, 2}, {1, 1}}) {
    const Workload small(size.first);
    small.check_output("once", [&] { small.once(gpu, some_rounds()); });
    small.check_output("unmapped", [&] { small.once(unable, some_rounds()); });
    small.check_output("repeatedly", [&] { small.repeatedly(some_rounds(), size.second); });
  }
  begin_run("many passes", hollow);
  large.repeatedly(some_rounds(), 8);
  end_run();

  const int rounds = balance(large.in, large.out, large_n).rounds;
  time_in_turn([&] { large.run_serial(device, rounds); },
               [&] { launch_transform(large.in, large.out, large_n, rounds); },
               [&] { large.once(gpu, rounds); });
}

}  // namespace

int main() {
  drive();
  finish();
}
