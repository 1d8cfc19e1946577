#include "checker/test_timing.h"

#include <algorithm>

#include "analysis/metrics.h"
#include "checker/checker.h"
#include "checker/exercise_program.h"
#include "checker/references.h"
#include "checker/speedup.h"
#include "report/timing_text.h"
#include "support/language.h"
#include "support/statistics.h"

namespace course::checker {
namespace {

constexpr int runs_on_a_gpu = 5;

fs::path baseline_file(const Lesson& lesson) {
  return lesson.rubric.against.empty() ? lesson.skeleton()
                                       : lesson.folder() / lesson.rubric.against;
}

std::string baseline_name(const Lesson& lesson) {
  return lesson.rubric.against.empty() ? translatable("the skeleton") : lesson.rubric.against;
}

double modelled_span(const fs::path& file) {
  return behaviour_of(session().lesson, file, session().options, session().expected).span_us;
}

double measure(Execution& execution) {
  if (!execution.measure_again() || !execution.measured())
    throw MachineError("the GPU could not repeat the timed test");
  return metrics_of(trace_in(execution.shown())).span_us;
}

/// A file of the course's, built for the GPU and run once.
struct CourseVersion {
  CourseVersion(const fs::path& file, const RunOptions& options)
      : program(
            exercise_program(session().lesson, source_of_course(session().lesson, file), options)),
        run(test(), options_for(session().lesson, test(), options), program) {}

  static const Test& test() { return session().lesson.tests[session().lesson.rubric.timed_test]; }

  const Program program;
  TestRun run;
};

/// Runs the versions in turn, so that a disturbance reaches all alike.
SpanSamples measure_in_turn(Execution& answer) {
  const Lesson& lesson = session().lesson;
  const RunOptions options = for_the_course(session().options, Backend::gpu);
  CourseVersion baseline(baseline_file(lesson), options);
  std::optional<CourseVersion> solution;
  if (fs::exists(lesson.solution())) solution.emplace(lesson.solution(), options);
  SpanSamples spans;
  for (int i = 0; i < runs_on_a_gpu; ++i) {
    spans.serial.push_back(measure(baseline.run.execution));
    if (solution) spans.reference.push_back(measure(solution->run.execution));
    spans.student.push_back(measure(answer));
  }
  return spans;
}

SpeedupJudgement plain_judgement(double speedup, double mark) {
  const Verdict verdict = speedup >= mark ? Verdict::pass : Verdict::fail;
  return {verdict, speedup_against_mark(speedup, baseline_name(session().lesson), mark)};
}

SpeedupJudgement judge_on_sim(double span_us, double baseline_us, double own_mark, double mark) {
  const Lesson& lesson = session().lesson;
  SpeedupJudgement judgement = plain_judgement(baseline_us / span_us, mark);
  if (judgement.verdict == Verdict::pass || !fs::exists(lesson.solution())) return judgement;
  const double best = baseline_us / modelled_span(lesson.solution());
  if (best >= own_mark) return judgement;
  return {Verdict::undecided,
          tr("even the course's solution reaches only {:.2f}× on sim, but {:.3g}× is needed", best,
             own_mark)};
}

SpeedupJudgement judge_on_gpu(const SpanSamples& spans, double own_mark, double mark,
                              Verdict on_sim) {
  SpeedupJudgement plain = plain_judgement(median(spans.serial) / median(spans.student), mark);
  if (!spans.reference.empty()) {
    // Each run is a new process, so the times vary more than those of one driver do.
    if (is_far_too_slow(spans, mark)) return plain;
    return judge_speedup(spans, own_mark, mark, baseline_name(session().lesson));
  }
  // A handout has no solution to show what this GPU allows, so a failure needs sim to agree.
  if (plain.verdict == Verdict::pass || on_sim == Verdict::fail) return plain;
  return {Verdict::undecided,
          tr("{}. It is fast enough on sim, so this GPU may be busy or unable to reach that speed",
             plain.message)};
}

}  // namespace

void add_timing(Report& report, const Lesson& lesson, const TestRuns& tests) {
  const Execution& execution =
      tests.runs[std::min(lesson.rubric.timed_test, tests.runs.size() - 1)].execution;
  report.symbols = execution.modelled().recording.symbols;
  report.modelled = trace_in(execution.modelled());
  report.timeline = trace_in(execution.shown());
  const Metrics metrics = metrics_of(report.timeline);
  if (metrics.span_us <= 0) return;
  const Recording& shown = execution.shown().recording;
  report.timing = {shown.source,
                   shown.device,
                   metrics.span_us,
                   metrics.sum_us,
                   metrics.overlap,
                   metrics.bound_us,
                   1,
                   one_operation_at_a_time};
}

void expect_least_speedup() {
  require_right_output();
  test_runs();
  const Lesson& lesson = session().lesson;
  const double baseline_us = modelled_span(baseline_file(lesson));
  if (baseline_us <= 0) {
    throw lesson.error_at(
        lesson.rubric.speedup_line,
        fmt::format("the speed-up is over {}, which gives a wrong result or runs no GPU work. "
                    "Name a slow but right version with `against`",
                    baseline_name(lesson)));
  }
  Execution& answer = session().tests->runs[lesson.rubric.timed_test].execution;
  const double span_us = metrics_of(trace_in(answer.modelled())).span_us;
  std::optional<Timing>& timing = session().report.timing;
  if (span_us <= 0 || !timing) fail(tr("nothing ran on the GPU"));

  const double own_mark = lesson.rubric.least_speedup.value_or(1);
  const auto& marks = session().options.pass_marks;
  const double mark = marks.contains(lesson.id) ? marks.at(lesson.id) : own_mark;
  SpeedupJudgement judgement = judge_on_sim(span_us, baseline_us, own_mark, mark);
  timing->serial_us = baseline_us;
  timing->baseline = baseline_name(lesson);
  if (answer.measured()) {
    const SpanSamples spans = measure_in_turn(answer);
    judgement = judge_on_gpu(spans, own_mark, mark, judgement.verdict);
    timing->serial_us = median(spans.serial);
    timing->span_us = median(spans.student);
    timing->bound_us = std::min(timing->bound_us, timing->span_us);
    timing->runs = runs_on_a_gpu;
  } else {
    session().report.remarks.emplace_back(
        tr("The kernel times are estimated from the amount of work. They ignore caches and "
           "coalescing."));
  }
  conclude_speed_check(judgement);
}

}  // namespace course::checker
