#define DOCTEST_CONFIG_IMPLEMENT
#define DOCTEST_CONFIG_NO_POSIX_SIGNALS  // The runner has its own handlers.
#include <doctest/doctest.h>

#include "checker/session.h"
#include "support/error.h"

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

std::vector<std::string> case_names(const std::string& suite) {
  std::vector<std::string> names;
  for (const auto& test_case : doctest::detail::getRegisteredTests()) {  // By line.
    if (test_case.m_test_suite == suite) names.emplace_back(test_case.m_name);
  }
  if (names.empty()) throw MachineError(suite + " has no checker in this runner. Build it again.");
  return names;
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

Rubric& rubric() {
  static Rubric instance;
  return instance;
}

int max_score(const std::string& lesson) {
  int total = 0;
  for (const std::string& name : case_names(lesson)) total += rubric().points[{lesson, name}];
  return total;
}

void run_checker(const std::string& lesson, Session& state) {
  current_session = &state;
  std::vector<CheckResult>& checks = state.report.checks;
  std::string failed_gate;
  for (const std::string& name : case_names(lesson)) {
    CheckResult check{name, Verdict::pass, 0, rubric().points[{lesson, name}]};
    if (checks.empty() || checks.front().verdict != Verdict::fail) {
      state.current = &check;
      check.judged = true;
      run_case(lesson, static_cast<int>(checks.size()) + 1);
    }
    if (!failed_gate.empty() && check.verdict != Verdict::fail) {
      check = {name, Verdict::fail, 0, check.max_score,
               "counts only once this passes: " + failed_gate};
    }
    if (check.verdict == Verdict::pass) check.score = check.max_score;
    const bool is_gate = checks.empty() || rubric().gates.contains({lesson, name});
    if (is_gate && check.verdict == Verdict::fail && failed_gate.empty()) failed_gate = name;
    checks.push_back(std::move(check));
  }
  current_session = nullptr;
}

}  // namespace course::checker
