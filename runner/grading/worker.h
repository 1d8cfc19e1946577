// Each file is checked by a runner process of its own, so that nothing that a submission causes can
// end the run, or stay in memory.
#pragma once

#include "grading/config.h"
#include "grading/store.h"

namespace course::grading {

/// The hidden command that calls `run_as_worker`.
constexpr const char* worker_command = "grade-one";

struct GradingJob {
  const Lesson* lesson;
  Work work;
  std::uint64_t seed;
};

struct WorkerSettings {
  std::vector<std::string> arguments;  ///< Options for the worker's command.
  std::map<std::string, std::string> environment;
  fs::path scratch;  ///< Has the text of each file of a job, under its fingerprint.
};

/// Starts a worker and waits for it. If that breaks down, the result is undecided.
Result run_worker(const GradingJob& job, const WorkerSettings& settings);

/// Checks the exercise that `run_worker` wrote in the working directory, and leaves the result
/// there.
void run_as_worker(const Lesson& lesson, RunOptions options);

}  // namespace course::grading
