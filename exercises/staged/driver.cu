// Calls the student's staged copy on awkward sizes, times it, and asks for predictions.
// It gives away an answer, so finish the exercise before you read on.
#include "driver_kit.cuh"

void upload_and_transform(const float* in, float* device, size_t n, int rounds, int pieces);
double predict_us(double copy_us, double kernel_us, int pieces);

namespace {

using namespace course;
using namespace course::driver;

constexpr size_t large_n = (1 << 25) + 12'345;
constexpr int timed_pieces = 8;

struct Workload {
  explicit Workload(size_t n) : n(n), in(n, "in"), out(n, "out"), device(n, "device") {}

  size_t n;
  PinnedArray in;
  PinnedArray out;
  DeviceArray device;

  void run_course(int rounds, int pieces) const {
    std::vector<cudaStream_t> streams(pieces);
    for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
    for (int i = 0; i < pieces; ++i) {
      const size_t begin = n * i / pieces;
      const size_t count = n * (i + 1) / pieces - begin;
      CUDA_CHECK(cudaMemcpyAsync(device + begin, in + begin, count * sizeof(float),
                                 cudaMemcpyDefault, streams[i]));
      launch_transform(device + begin, device + begin, count, rounds, streams[i]);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
  }

  void run_and_fetch(int rounds, int pieces) const {
    note_mapping(in, out, n, rounds);
    upload_and_transform(in, device, n, rounds, pieces);
    fetch_result(out, device, n);
  }

  /// With a kernel `ratio` times as long as the copy.
  void check_prediction(double ratio, int pieces) const {
    begin_run("tuning", hollow);
    const double copy_us = copy_time_us(device, in, n);
    const int rounds = rounds_for(ratio * copy_us, device, n);
    const double kernel_us = time_us([&] { launch_transform(device, device, n, rounds); });
    end_run();
    begin_run("prediction", hollow);
    note("copy_us", copy_us);
    note("kernel_us", kernel_us);
    note("pieces", pieces);
    note("predicted_us", predict_us(copy_us, kernel_us, pieces));
    upload_and_transform(in, device, n, rounds, pieces);
    end_run();
  }
};

void drive() {
  const Workload large(large_n);
  const std::pair<int, int> sizes[]{{12'345, 4}, {1024, 8}, {1000, 35}, {100, 1}, {9, 8}};
  for (const auto& [n, pieces] : sizes) {
    const Workload small(n);
    fill_inputs(small.in, n, seed());
    poison(small.out, n);
    CUDA_CHECK(cudaMemcpy(small.device, small.out, n * sizeof(float), cudaMemcpyDefault));
    begin_run("output");
    small.run_and_fetch(some_rounds(), pieces);
    end_run();
    save_output(small.out, n, some_rounds());
  }
  begin_run("large output", hollow);
  large.run_and_fetch(some_rounds(), timed_pieces);
  end_run();

  begin_run("tuning", hollow);
  const int rounds =
      rounds_for(copy_time_us(large.device, large.in, large_n), large.device, large_n);
  end_run();
  time_in_turn(
      [&] { large.run_course(rounds, 1); }, [&] { large.run_course(rounds, timed_pieces); },
      [&] { upload_and_transform(large.in, large.device, large_n, rounds, timed_pieces); });

  large.check_prediction(0.5, 2);
  large.check_prediction(1, 8);
  large.check_prediction(2, 3);
}

}  // namespace

int main() {
  drive();
  finish();
}
