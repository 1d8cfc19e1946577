#include "grading/worker.h"

#include <fmt/format.h>

#include "checker/judge.h"
#include "grading/own_headers.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

namespace course::grading {
namespace {

constexpr const char* result_name = "result";

std::string cause_of(const ProcessResult& ended) {
  if (ended.ending == Ending::signalled)
    return fmt::format("the check was ended by signal {}", ended.code);
  if (ended.ending != Ending::exited) return "the check ran out of time or memory";
  const std::string_view complaint = trim(ended.err);
  return complaint.empty() ? "the check left no result" : std::string(complaint.substr(0, 500));
}

/// Throws MachineError if the worker cannot start, or leaves no result.
Result result_from_worker(const GradingJob& job, const WorkerSettings& settings) {
  const ScratchDir folder(settings.scratch);
  write_exercise(*job.lesson, job.work, settings.scratch, folder.path());
  Command command{
      {runner_path(), worker_command, job.lesson->id, "--seed", std::to_string(job.seed)},
      settings.environment,
      folder.path()};
  command.arguments.insert(command.arguments.end(), settings.arguments.begin(),
                           settings.arguments.end());
  command.environment["TMPDIR"] = folder.path();
  // Its own steps have the real limits. It may also have to wait for its turn on a GPU.
  command.limits.seconds = 3600;
  command.limits.memory_bytes = size_t{4} << 30;
  const ProcessResult ended = run_process(command);
  if (std::optional<Result> result = Store(folder.path()).load(result_name)) return *result;
  throw MachineError(cause_of(ended));
}

}  // namespace

Result run_worker(const GradingJob& job, const WorkerSettings& settings) {
  try {
    return result_from_worker(job, settings);
  } catch (const MachineError& error) {
    Result result = result_of(
        unchecked_report(*job.lesson, max_score_of(*job.lesson), Verdict::undecided, error.what()));
    result.machine_failed = true;
    return result;
  }
}

void run_as_worker(const Lesson& lesson, RunOptions options) {
  const Source source = written_exercise(lesson, fs::current_path(), lesson.file, options);
  Store(".").save(result_name, result_of(check_exercise(lesson, source, options)));
}

}  // namespace course::grading
