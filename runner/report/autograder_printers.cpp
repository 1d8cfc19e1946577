// The result files of Gradescope and Classroom 50.
#include <fmt/format.h>

#include <ctime>
#include <iomanip>
#include <sstream>

#include "report/json_text.h"
#include "report/printers.h"
#include "support/encoding.h"
#include "support/files.h"

namespace course {
namespace {

std::string test_name(const Report& report, const CheckResult& check) {
  return printable(report.lesson.empty() ? check.name : report.lesson + ": " + check.name);
}

std::string test_output(const CheckResult& check) {
  const bool is_open = check.verdict == Verdict::undecided && check.withheld.empty();
  return printable((is_open ? "Undecided, so this is not a final score. " : "") +
                   two_lines(check.message, check.withheld).english());
}

std::string time_in_utc() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::ostringstream text;
  text << std::put_time(gmtime_r(&now, &parts), "%Y-%m-%dT%H:%M:%SZ");
  return text.str();
}

}  // namespace

std::string print_gradescope(const std::vector<Report>& reports, const Terminal&) {
  Json tests = Json::array();
  Json runs = Json::array();
  double total = 0;
  std::string doubts;
  for (const Report& report : reports) {
    for (const CheckResult& check : checks_or_verdict(report)) {
      total += report.weight * check.score;
      tests.push_back({{"name", test_name(report, check)},
                       {"score", rounded(report.weight * check.score, 100)},
                       {"max_score", rounded(report.weight * check.max_score, 100)},
                       {"status", check.verdict == Verdict::pass ? "passed" : "failed"},
                       {"output", test_output(check)},
                       {"visibility", "visible"}});
    }
    runs.push_back({{"lesson", report.lesson},
                    {"verdict", verdict_name(report.verdict)},
                    {"seed", report.seed},
                    {"backend", report.backend},
                    {"profile", report.profile},
                    {"runner_version", report.runner_version}});
    if (report.is_score_final()) continue;
    doubts += fmt::format(
        "{} is UNDECIDED, so this score is not final: {}. Submit again, or ask your instructor to "
        "grade it.\n\n",
        report.lesson, printable(reason_for_doubt(report)));
  }
  // Gradescope's default for `output` would render a student's HTML.
  return json_text({{"score", rounded(total, 100)},
                    {"output", doubts + print_text(reports, {})},
                    {"output_format", "text"},
                    {"test_output_format", "text"},
                    {"test_name_format", "text"},
                    {"visibility", "visible"},
                    {"extra_data", {{"undecided", !doubts.empty()}, {"lessons", runs}}},
                    {"tests", tests}},
                   2) +
         '\n';
}

std::string print_classroom50(const std::vector<Report>& reports, const Terminal&) {
  Json tests = Json::array();
  long score = 0;
  long max_score = 0;
  for (const Report& report : reports) {
    // The schema takes only whole numbers. Rounding the running sum keeps the lesson's worth.
    int worth = 0;
    for (const CheckResult& check : checks_or_verdict(report)) {
      const long before = std::lround(report.weight * worth);
      const long most = std::lround(report.weight * (worth += check.max_score)) - before;
      const long own = check.score > 0 ? most : 0;
      tests.push_back({{"test-name", test_name(report, check)},
                       {"passed", check.verdict == Verdict::pass},
                       {"score", own},
                       {"max-score", most},
                       {"output", test_output(check)}});
      score += own;
      max_score += most;
    }
  }
  // Classroom 50 sets these, and wants them back.
  const auto given = [](const char* name, const std::string& otherwise = "local") {
    return environment(name).value_or(otherwise);
  };
  return json_text({{"schema", "classroom50/result/v1"},
                    {"classroom", given("CLASSROOM")},
                    {"assignment", given("ASSIGNMENT")},
                    {"assignment_type", given("ASSIGNMENT_TYPE", "individual")},
                    {"owner", given("OWNER", given("USERNAME"))},
                    {"submission", given("SUBMISSION_TAG", "submit/local")},
                    {"commit", given("COMMIT_URL")},
                    {"release", given("RELEASE_URL")},
                    {"review", given("REVIEW_URL", given("COMMIT_URL"))},
                    {"datetime", time_in_utc()},
                    {"score", score},
                    {"max-score", max_score},
                    {"tests", tests}},
                   2) +
         '\n';
}

}  // namespace course
