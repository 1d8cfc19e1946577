// Calls the student's two additions on awkward sizes, and asks nearly_equal about some pairs.
#include <string>

#include "comparisons.h"
#include "driver_kit.cuh"

using Addition = void(const float* a, const float* b, float* sum, size_t n);
Addition add_managed, add_explicit;
bool nearly_equal(float x, float y, float tolerance);

namespace {

using namespace course;
using namespace course::driver;

void check_sum(const char* run, Addition& add, size_t n) {
  const std::vector<float> a = inputs(n, seed());
  const std::vector<float> b = inputs(n, ~seed());
  std::vector<float> sum(n);
  poison(sum.data(), n);
  begin_run(run, dirty);
  note("n", static_cast<double>(n));
  add(a.data(), b.data(), sum.data(), n);
  host_reads(sum.data(), n * sizeof(float));
  end_run();
  save_output(sum.data(), n, 0);
}

}  // namespace

int main() {
  CUDA_CHECK(cudaSetDevice(0));  // Before the first run, a failure counts as the machine's.
  constexpr std::array<size_t, 5> sizes{1000, 1024, 300'001, 257, 1};
  for (const size_t n : sizes) check_sum("managed", add_managed, n);
  for (const size_t n : sizes) check_sum("explicit", add_explicit, n);

  begin_run("comparisons");
  for (size_t i = 0; i < comparisons.size(); ++i) {
    const Comparison& pair = comparisons[i];
    note(std::to_string(i).c_str(), nearly_equal(pair.x, pair.y, pair.tolerance));
  }
  end_run();
  finish();
}
