#include "checker/judge.h"

#include <fmt/format.h>

#include <future>
#include "backend/saved_recording.h"
#include "checker/checker_library.h"
#include "checker/conclusion.h"
#include "checker/doctest_cases.h"
#include "checker/session.h"

namespace course {
namespace {

constexpr int attempts_on_an_unsteady_gpu = 3;

Program exercise_program(const Lesson& lesson, const Source& source, const RunOptions& options) {
  Program program;
  program.sources = {source};
  program.sandbox = options.sandbox;
  program.compile_limits = options.compile_limits;
  program.driver_sources = lesson.driver_sources;
  program.course_include_dirs = {lesson.include_dir(), lesson.folder()};
  if (fs::exists(lesson.course_header())) program.given_headers = {lesson.course_header()};
  if (program.sandbox) program.sandbox->hidden.push_back(lesson.root);
  return program;
}

}  // namespace

Report check_exercise(const Lesson& lesson, const Source& source, const RunOptions& given,
                      const fs::path& keep_in) {
  RunOptions options = given;
  options.allowed_advice = lesson.allowed_advice;
  if (!options.replay.empty()) options.seed = seed_of_recording(options.replay);
  const Program program = exercise_program(lesson, source, options);
  // A checker that is not in the cache compiles while the exercise does.
  auto library = std::async(std::launch::async, checker::checker_library, lesson, lesson.checker());
  Execution execution(program, options);
  library.get();
  const checker::Checks checks = checker::load_checker(lesson, lesson.checker());
  for (int attempt = 1;; ++attempt) {
    Report report = blank_report(program, execution, options);
    report.lesson = lesson.id;
    report.title = lesson.title;
    checker::add_timing(report, execution, lesson.baseline);
    checker::Session session{execution, options, report};
    run_checks(checks, session);
    if (report.timing) report.timing->aims_at_overlap = lesson.has_pass_mark;
    // Work that a failed call left out would show as a speed-up.
    if (session.has_wrong_output && has_finding(report.findings, ids::cuda_error))
      report.timing.reset();
    conclude(report, options.profile);
    const bool worth_repeating = session.machine_was_unsteady && !report.is_score_final();
    if (worth_repeating && attempt < attempts_on_an_unsteady_gpu && execution.measure_again())
      continue;

    if (attempt > 1)
      report.remarks.push_back(fmt::format("The GPU was unsteady, so it ran {} times.", attempt));
    if (const auto& measured = execution.measured(); measured && !keep_in.empty()) {
      save_recording(*measured, program, options.seed, keep_in);
    }
    return report;
  }
}

checker::Rubric load_rubric(const Lesson& lesson) {
  return rubric_of(checker::load_checker(lesson, lesson.checker()));
}

}  // namespace course
