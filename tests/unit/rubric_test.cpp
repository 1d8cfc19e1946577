#include "checker/rubric.h"

#include <doctest/doctest.h>

#include "checker/common_checks.h"
#include "checker/hidden.h"
#include "checker/speedup.h"
#include "findings/kinds.h"

namespace course::checker {
namespace {

int score_with(const Rubric& rubric, const std::map<std::string, Failure>& failures,
               const Findings& findings = {}) {
  Report report;
  for (const RubricLine& line : rubric) {
    const bool fails = failures.contains(line.id);
    report.checks.push_back({line.name, fails ? Verdict::fail : Verdict::pass, 0, line.points, "",
                             true, line.id, fails ? failures.at(line.id) : Failure::ordinary});
  }
  award_points(rubric, findings, report.checks);
  return report.score();
}

}  // namespace

TEST_CASE("every common rubric keeps to the scale of scores") {
  for (int options = 0; options < 32; ++options) {
    Lesson lesson{.tests = {{}, {.is_hidden = (options & 1) != 0}}};
    lesson.rubric = {.needs_kernels = (options & 2) != 0,
                     .no_leaks = (options & 4) != 0,
                     .pinned_copies = (options & 8) != 0};
    if ((options & 16) != 0) lesson.rubric.least_speedup = 1.5;
    const Rubric rubric = rubric_of(common_checks(lesson));
    INFO(options);
    CHECK(score_with(rubric, {}) == 100);
    CHECK(score_with(rubric, {{"output", Failure::ordinary}, {"attempt", Failure::ordinary}}) == 0);
    for (const RubricLine& line : rubric) {
      if (line.role == Role::attempt) continue;
      const int score = score_with(rubric, {{line.id, Failure::ordinary}});
      CHECK((score >= 20 && score <= 60));
      CHECK(score_with(rubric, {{line.id, Failure::faked}}) == 0);
    }
    CHECK(score_with(rubric, {{"faults", Failure::minor}}) == 85);
    if (lesson.rubric.no_leaks) CHECK(score_with(rubric, {{"leaks", Failure::minor}}) == 90);
  }
}

TEST_CASE("the checks that are not named share the rest of the points") {
  const Rubric rubric = with_points({{"", "a", 50}, {"", "b", 30}, {"", "c", 20}}, {{"a", 75}});
  CHECK(rubric[1].points == 15);
  CHECK(rubric[2].points == 10);
  CHECK_THROWS_AS(with_points(rubric, {{"d", 1}}), UsageError);
  CHECK_THROWS_AS(with_points(rubric, {{"a", 101}}), UsageError);
}

TEST_CASE("noise excuses only a near miss, or one on a GPU that holds the solution back") {
  CHECK(is_far_too_slow({{95, 100, 130}, {90, 100, 120}, {15, 20, 40}}, 2));
  CHECK(!is_far_too_slow({{55, 70, 90}, {90, 100, 120}, {15, 20, 40}}, 2));
  CHECK(!is_far_too_slow({{95, 100, 130}, {90, 100, 120}, {40, 60, 90}}, 2));
}

TEST_CASE("of a hidden test's findings, only the ids are shown") {
  Findings shown;
  add_without_details(shown,
                      {finding_of(kinds::wrong_byte, {{"index", 4711}}, {{"a.cu", 4711}}),
                       finding_of(kinds::wrong_line), finding_of(kinds::stream_not_destroyed)});
  REQUIRE(shown.size() == 1);
  CHECK(shown[0].id == "wrong-output");
  CHECK(shown[0].locations.empty());
  CHECK(shown[0].message.english().find("4711") == std::string::npos);
}

}  // namespace course::checker
