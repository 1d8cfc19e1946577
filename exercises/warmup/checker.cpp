#include "checker/outputs.h"
#include "checker/work.h"
#include "comparisons.h"
#include "harness/inputs.h"

using namespace course;
using namespace course::checker;

namespace {

constexpr Template advice{
    "Check that the grid is rounded up, that each copy's size is in bytes, and that the sums end "
    "up in `sum`. New memory does not start as zeros."};
constexpr Kind not_added_in_managed{
    ids::skipped_work, "{share} were added by a kernel in managed memory",
    "In add_managed, give the kernel three arrays from cudaMallocManaged."};
constexpr Kind not_added_in_device{
    ids::skipped_work, "{share} were added by a kernel in device memory",
    "In add_explicit, give the kernel three arrays from cudaMalloc."};
constexpr Kind wrong_comparison{
    ids::wrong_output, "{call} should be {answer}",
    "Ask whether the size of the difference is at most the tolerance times the larger magnitude."};

std::vector<float> summed(const RunView&, std::vector<float> a) {
  const std::vector<float> b = inputs(a.size(), ~seed());
  for (size_t i = 0; i < a.size(); ++i) a[i] += b[i];
  return a;
}

/// The sum must come from kernels that read both inputs from this kind of memory.
void expect_added_in(const char* runs, Memory memory, const Kind& otherwise) {
  for (const RunView& run : modelled_runs(runs)) {
    std::uint64_t touched = 0;
    const std::uint64_t made = useful_work(run).made_by([&](const Call& kernel) {
      touched += bytes_in(run, kernel, {memory});
      return bytes_in(run, kernel, {memory}) > 0;
    });
    expect_all(std::min(made, touched / 3), run.count("n") * sizeof(float), otherwise);
  }
}

}  // namespace

TEST_SUITE("warmup") {
  TEST_CASE("add_managed gives every sum" * points(25)) {
    expect_outputs(all_runs("managed"), summed, advice);
  }

  TEST_CASE("add_explicit gives every sum" * points(25)) {
    expect_outputs(all_runs("explicit"), summed, advice);
  }

  TEST_CASE("the GPU does the adding, in the memory that each function is about" * points(15)) {
    expect_added_in("managed", Memory::managed, not_added_in_managed);
    expect_added_in("explicit", Memory::device, not_added_in_device);
  }

  TEST_CASE("no races, memory faults or CUDA errors" * points(20)) {
    expect_no_races_or_faults();
    expect_no({ids::undocumented_sync});
  }

  TEST_CASE("floats are compared with a relative tolerance" * points(15)) {
    const RunView run = timed_runs("comparisons").front();
    for (size_t i = 0; i < comparisons.size(); ++i) {
      const auto [x, y, tolerance, equal] = comparisons[i];
      if ((run.value(std::to_string(i)) != 0) == equal) continue;
      fail_with(finding_of(wrong_comparison,
                           {{"call", fmt::format("nearly_equal({}, {}, {})", x, y, tolerance)},
                            {"answer", equal ? "true" : "false"}}));
    }
  }
}
