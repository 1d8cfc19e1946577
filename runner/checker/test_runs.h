// Running the tests of a lesson's manifest on one version of the code.
#pragma once

#include <deque>

#include "backend/execution.h"
#include "checker/comparison.h"

namespace course::checker {

/// One test, run on each back end that the options allow.
struct TestRun {
  TestRun(const Test& test, RunOptions options, const Program& program);
  /// Runs what another one has built.
  TestRun(const Test& test, RunOptions options, const TestRun& built);

  const Test& test;
  const RunOptions options;
  Execution execution;

  /// What the test's program left on one back end. Nothing if it did not reach its end.
  std::optional<Results> results_in(const Outcome& outcome) const;

  /// Why those are not the expected results, if they are not.
  std::optional<Finding> mistake_in(const Outcome& outcome, const Results& expected,
                                    const CommonRubric& rubric) const;
};

/// The options for one test of the lesson.
RunOptions options_for(const Lesson& lesson, const Test& test, RunOptions options);

enum class WhichTests { all, public_ones };

/// One version of the code, built once and run for each test in turn. It stops early if the code
/// does not compile, or after a test that runs out of time.
class TestRuns {
 public:
  TestRuns(const Lesson& lesson, const Source& source, const RunOptions& options, WhichTests which);
  TestRuns(const Lesson& lesson, Program built, const RunOptions& options, WhichTests which);

  const Program program;
  std::deque<TestRun> runs;  ///< Never empty.
};

/// Whether the program reached its end there.
bool ended_well(const Outcome& outcome);

/// The calls of the test on one back end: those of its last run.
const Trace& trace_in(const Outcome& outcome);

}  // namespace course::checker
