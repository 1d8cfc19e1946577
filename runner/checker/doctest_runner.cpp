#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS  // The runner has its own handlers.
#include <doctest/doctest.h>

#include <algorithm>

#include "checker/session.h"
#include "support/error.h"
#include "support/text.h"

namespace course::checker {
namespace {

Session* current_session = nullptr;

/// Turns the events of one test case into its CheckResult, and prints nothing.
struct ResultCollector : doctest::IReporter {
  explicit ResultCollector(const doctest::ContextOptions&) {}

  static void fail_with(const std::string& message) {
    CheckResult& check = *session().current;
    if (check.verdict != Verdict::pass) return;
    check.verdict = Verdict::fail;
    check.message = message;
  }

  void log_assert(const doctest::AssertData& assertion) override {
    if (assertion.m_failed) fail_with(std::string(assertion.m_expr) + " does not hold");
  }
  void log_message(const doctest::MessageData& message) override {
    if ((message.m_severity & doctest::assertType::is_warn) == 0)
      fail_with(message.m_string.c_str());
  }
  void test_case_exception(const doctest::TestCaseException& exception) override {
    // A case that ended through fail or cannot_judge has its verdict already.
    CheckResult& check = *session().current;
    if (check.verdict != Verdict::pass) return;
    check.verdict = Verdict::undecided;
    check.message = std::string("the checker failed: ") + exception.error_string.c_str();
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_start(const doctest::TestCaseData&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
};

/// "no-races" for "No races!".
std::string id_from(const std::string& name) {
  std::string words = lower_case(name);
  std::replace_if(
      words.begin(), words.end(), [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; },
      ' ');
  std::vector<std::string> parts = split(words, ' ');
  std::erase(parts, "");
  return join(parts, "-");
}

bool can_be_judged(const Rubric& rubric, const RubricLine& line, const Session& state) {
  const std::vector<CheckResult>& earlier = state.report.checks;
  if (earlier.empty() || earlier.front().verdict != Verdict::fail) return true;
  if (!measures_progress(rubric)) return false;
  const Outcome& modelled = state.execution.modelled();
  if (!modelled.ran() && !modelled.is_unsupported()) return false;
  // A program that stopped early has had no chance to race or to leak.
  return line.role == Role::attempt || !state.stopped_early;
}

void run_case(const std::string& suite, int number) {
  static const int registered = doctest::registerReporter<ResultCollector>("collector", 0, true);
  static_cast<void>(registered);
  doctest::Context context;
  context.addFilter("reporters", "collector");
  context.addFilter("test-suite", suite.c_str());
  context.setOption("first", number);
  context.setOption("last", number);
  context.setOption("no-breaks", true);
  context.run();
  throw_if_interrupted();  // doctest has caught the exception, if the case threw it.
}

}  // namespace

Session& session() { return *current_session; }

RubricLine& rubric_line(const std::string& lesson, const std::string& name) {
  static std::map<std::pair<std::string, std::string>, RubricLine> lines;
  return lines.try_emplace({lesson, name}, RubricLine{name, id_from(name)}).first->second;
}

Rubric rubric_of(const std::string& lesson) {
  Rubric rubric;
  for (const auto& test_case : doctest::detail::getRegisteredTests()) {  // By line.
    if (test_case.m_test_suite == lesson) rubric.push_back(rubric_line(lesson, test_case.m_name));
  }
  if (rubric.empty())
    throw MachineError(lesson + " has no checker in this runner. Build it again.");
  return rubric;
}

void run_checker(const std::string& lesson, Session& state) {
  current_session = &state;
  Rubric rubric = rubric_of(lesson);
  if (const auto given = state.options.check_points.find(lesson);
      given != state.options.check_points.end())
    rubric = with_points(rubric, given->second);
  std::vector<CheckResult>& checks = state.report.checks;
  for (const RubricLine& line : rubric) {
    CheckResult check{line.name, Verdict::pass, 0, line.points, "", true, line.id};
    if (can_be_judged(rubric, line, state)) {
      state.current = &check;
      run_case(lesson, static_cast<int>(checks.size()) + 1);
    } else {
      check.verdict = Verdict::fail;
      check.judged = false;
      check.message = "counts only once this passes: " + checks.front().name;
    }
    checks.push_back(std::move(check));
  }
  award_points(rubric, state.report.findings, checks);
  current_session = nullptr;
}

}  // namespace course::checker
