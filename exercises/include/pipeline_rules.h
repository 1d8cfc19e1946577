// What holds for any right pipeline, on the runs of pipeline_runs.cuh.
#pragma once

#include "checker/work.h"
#include "transform_rule.h"

namespace course::checker {

inline Runs pipeline_runs() {
  Runs runs = modelled_runs("timed");
  for (const RunView& run : modelled_runs("output")) runs.push_back(run);
  return runs;
}

inline void expect_pipeline_outputs() {
  expect_outputs(all_runs("output"), transformed);
  expect_outputs_by_trace(modelled_runs_if_any("timed"));
}

inline void expect_pipeline_round_trips() {
  for_each_right_run({"timed", "output"}, [](const RunView& run) {
    expect_round_trip(run, "transform", run.count("n") * sizeof(float));
  });
}

inline void expect_at_most_8_chunks() {
  for (const RunView& run : pipeline_runs()) {
    expect_device_memory_within(run, 8 * run.count("chunk") * sizeof(float), Template{"8 chunks"});
  }
}

}  // namespace course::checker
