#include "checker/checker.h"

#include <algorithm>

#include "checker/session.h"

namespace course::checker {
namespace {

[[noreturn]] void end_case(Verdict verdict, const std::string& message) {
  session().current->verdict = verdict;
  session().current->message = message;
  throw CaseEnded{};
}

void require_sim() {
  if (session().execution.modelled().is_unsupported()) {
    end_case(Verdict::undecided, "sim cannot run this code");
  }
}

Runs runs_in(const Outcome& outcome, const std::string& name) {
  Runs found;
  const std::vector<Run>& runs = outcome.recording.runs;
  for (const Run& run : runs) {
    if (run.name == name) found.push_back({run, outcome.recording, outcome.folder});
  }
  if (!outcome.ran()) fail("the code does not compile");
  if (found.empty() || outcome.too_many_calls ||
      (!outcome.recording.finished && runs.back().name == name)) {
    fail("the program did not run to its end");
  }
  return found;
}

}  // namespace

void Points::fill(doctest::detail::TestCase& test_case) const {
  rubric().points[{test_case.m_test_suite, test_case.m_name}] = value;
}

void Gate::fill(doctest::detail::TestCase& test_case) const {
  rubric().gates.emplace(test_case.m_test_suite, test_case.m_name);
}

double RunView::value(const std::string& name) const {
  const auto found = run.values.find(name);
  if (found == run.values.end()) fail("the program did not run to its end");
  return found->second;
}

std::uint64_t seed() { return session().options.seed; }

Runs modelled_runs(const std::string& name) {
  require_sim();
  return runs_in(session().execution.modelled(), name);
}

Runs modelled_runs_if_any(const std::string& name) {
  return session().execution.modelled().is_unsupported() ? Runs{} : modelled_runs(name);
}

Runs timed_runs(const std::string& name) {
  const std::optional<Outcome>& measured = session().execution.measured();
  return measured ? runs_in(*measured, name) : modelled_runs(name);
}

Runs all_runs(const std::string& name) {
  const Execution& execution = session().execution;
  if (!execution.measured() || execution.modelled().is_unsupported()) return timed_runs(name);
  Runs runs = modelled_runs(name);
  for (const RunView& run : timed_runs(name)) runs.push_back(run);
  return runs;
}

void fail(const std::string& message) { end_case(Verdict::fail, message); }

void fail(const std::string& message, Finding finding) {
  add_finding(std::move(finding));
  fail(message);
}

void fail_with(Finding finding) {
  const std::string headline = finding.headline();
  fail(headline, std::move(finding));
}

void cannot_judge(const std::string& reason) {
  session().machine_was_unsteady = true;
  end_case(Verdict::undecided, reason);
}

void say(const std::string& message) { session().current->message = message; }

void add_finding(Finding finding) { add_once(session().report.findings, std::move(finding)); }

void show_figure(const std::string& label, const std::string& value) {
  session().report.figures.push_back({label, value});
}

void expect_no(const std::vector<std::string>& ids) {
  std::vector<std::string> found;
  for (const std::string& id : ids) {
    if (has_finding(session().report.findings, id)) found.push_back('[' + id + ']');
  }
  if (!found.empty()) fail("see " + listed(found) + " below");
  require_sim();
}

void expect_no_races_or_faults() {
  expect_no({ids::race, ids::out_of_bounds, ids::use_after_free, ids::wrong_memory, ids::leak,
             ids::cuda_error});
}

}  // namespace course::checker
