#include "checker/timing.h"
#include "pipeline_rules.h"

using namespace course;
using namespace course::checker;

TEST_SUITE("lesson4") {
  TEST_CASE("every element is right" * points(25)) { expect_pipeline_outputs(); }

  TEST_CASE("every element is uploaded, transformed and downloaded" * points(10) * gate) {
    expect_pipeline_round_trips();
  }

  TEST_CASE("no races, memory faults or CUDA errors" * points(15) * gate) {
    expect_no_races_or_faults();
  }

  TEST_CASE("at most 8 chunks of device memory" * points(5) * gate) { expect_at_most_8_chunks(); }

  TEST_CASE("drained by a wait that CUDA guarantees" * points(5)) {
    expect_no({ids::undocumented_sync});
  }

  TEST_CASE("copies overlap kernels" * points(40)) { expect_speedup(1.5); }
}
