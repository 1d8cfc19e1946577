#include "checker/timing.h"
#include "checker/work.h"
#include "transform_rule.h"

using namespace course::checker;

namespace {

Runs students_runs() {
  Runs runs = modelled_runs("timed");
  for (const RunView& run : modelled_runs("output")) runs.push_back(run);
  return runs;
}

}  // namespace

TEST_SUITE("lesson4") {
  TEST_CASE("every element is right" * points(25)) {
    expect_outputs(all_runs("output"), transformed);
    expect_outputs_by_trace(modelled_runs_if_any("timed"));
  }

  TEST_CASE("every element is uploaded, transformed and downloaded" * points(10) * gate) {
    for (const RunView& run : students_runs()) {
      expect_round_trip(run, "transform", run.count("n") * sizeof(float));
    }
  }

  TEST_CASE("no races, memory faults or CUDA errors" * points(15) * gate) {
    expect_no_races_or_faults();
  }

  TEST_CASE("at most 8 chunks of device memory" * points(5) * gate) {
    for (const RunView& run : students_runs()) {
      expect_device_memory_within(run, 8 * run.count("chunk") * sizeof(float), "8 chunks");
    }
  }

  TEST_CASE("drained by a wait that CUDA guarantees" * points(5)) {
    expect_no({"undocumented-sync"});
  }

  TEST_CASE("copies overlap kernels" * points(40)) { expect_speedup(1.5); }
}
