#include "checker/timing.h"

#include <algorithm>

#include "analysis/causes.h"
#include "analysis/metrics.h"
#include "checker/session.h"
#include "checker/speedup.h"
#include "findings/kinds.h"
#include "support/language.h"
#include "support/statistics.h"

namespace course::checker {
namespace {

std::vector<const Run*> finished_runs(const Recording& recording, const std::string& name) {
  std::vector<const Run*> runs;
  for (const Run& run : recording.runs) {
    if (run.name == name && run.finished) runs.push_back(&run);
  }
  return runs;
}

std::vector<double> spans_of(const std::vector<const Run*>& runs) {
  std::vector<double> spans;
  spans.reserve(runs.size());
  for (const Run* run : runs) spans.push_back(metrics_of(run->trace).span_us);
  return spans;
}

std::vector<double> spans_of(const std::string& name) {
  return spans_of(finished_runs(timed_runs(name).front().recording, name));
}

/// Adds the causes of lost time in the report's modelled run as findings. Returns whether there are
/// any.
bool add_causes(Severity severity) {
  Report& report = session().report;
  Diagnosis diagnosis = diagnose(report.modelled, report.symbols, session().options.profile);
  for (Finding& finding : diagnosis.findings) {
    finding.severity = severity;
    add_finding(finding);
  }
  report.mended = std::move(diagnosis.mended);
  return !diagnosis.findings.empty();
}

std::optional<std::string> why_sim_cannot_time(const Trace& trace) {
  if (std::ranges::count(trace, wait_for_host_function, &Call::name) > 0)
    return tr(
        "sim cannot time a wait for a flag that a host function sets. Use an event, or a GPU");
  if (session().execution.program().starts_openmp_threads())
    return tr("sim cannot time OpenMP threads. Use std::thread, or a GPU");
  return std::nullopt;
}

}  // namespace

bool has_reliable_time(const RunView& run) {
  return run.measured() || !why_sim_cannot_time(run.trace());
}

void require_reliable_time(const Trace& modelled) {
  if (const auto reason = why_sim_cannot_time(modelled)) cannot_judge(*reason);
}

void conclude_speed_check(const SpeedupJudgement& judgement) {
  if (judgement.verdict == Verdict::undecided) cannot_judge(judgement.message);
  if (judgement.verdict == Verdict::pass) {
    add_causes(Severity::note);
    return say(judgement.message);
  }
  if (!session().execution.measured()) require_reliable_time(session().report.modelled);
  if (add_causes(Severity::warning)) fail(judgement.message);
  const auto pieces = std::ranges::count_if(session().report.modelled, [](const Call& call) {
    return call.action == Action::kernel || call.action == Action::given_work;
  });
  add_finding(finding_of(pieces == 1 ? kinds::one_piece : kinds::unexplained_slowness));
  fail(judgement.message);
}

void expect_speedup(double mark) {
  require_right_output();
  const SpanSamples spans{spans_of("timed"), spans_of("serial"), spans_of("reference")};
  if (spans.student.empty() || spans.serial.empty() || spans.reference.empty() ||
      median(spans.student) <= 0) {
    fail(tr("nothing ran on the GPU"));
  }
  const std::map<std::string, double>& marks = session().options.pass_marks;
  const auto other = marks.find(session().report.lesson);
  conclude_speed_check(judge_speedup(
      spans, mark, other == marks.end() ? std::nullopt : std::optional(other->second)));
}

void add_timing(Report& report, const Execution& execution, const std::string& baseline) {
  const Recording& modelled = execution.modelled().recording;
  report.symbols = modelled.symbols;
  if (const auto runs = finished_runs(modelled, "timed"); !runs.empty())
    report.modelled = runs.front()->trace;

  const Recording& recording = execution.shown().recording;
  const std::vector<const Run*> timed = finished_runs(recording, "timed");
  const std::vector<double> serial = spans_of(finished_runs(recording, "serial"));
  if (timed.empty() || serial.empty()) return;
  const std::vector<double> spans = spans_of(timed);
  const double span = median(spans);
  if (span <= 0) return;
  const auto typical = std::min_element(spans.begin(), spans.end(), [&](double a, double b) {
    return std::abs(a - span) < std::abs(b - span);
  });
  report.timeline = timed[typical - spans.begin()]->trace;
  const Metrics metrics = metrics_of(report.timeline);
  report.timing = {recording.source,
                   recording.device,
                   span,
                   median(serial),
                   metrics.overlap,
                   std::min(span, metrics.bound_us),
                   static_cast<int>(timed.size()),
                   baseline};
}

}  // namespace course::checker
