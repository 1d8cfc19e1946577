#include "checker/lesson_checks.h"

#include <algorithm>

#include "checker/common_checks.h"
#include "checker/doctest_cases.h"

namespace course::checker {
namespace {

void set_lines(Checks& checks, const Rubric& rubric) {
  for (size_t i = 0; i < checks.size(); ++i) checks[i].line = rubric[i];
}

/// The checkers' cases keep their own points, and the common checks share the rest of the 100.
Checks with_common_checks(const Lesson& lesson, const Checks& cases) {
  Checks checks = common_checks(lesson);
  const int taken = total_of(rubric_of(cases));
  if (taken > 100)
    throw CourseError(cases[0].defined_at.file, cases[0].defined_at.line,
                      "the points of the cases add up to more than 100");
  set_lines(checks, scaled_to(rubric_of(checks), 100 - taken, {}));
  checks.insert(checks.end() - 1, cases.begin(), cases.end());
  return checks;
}

void apply_points_of_manifest(const Lesson& lesson, Checks& checks) {
  if (lesson.points.empty()) return;
  int total = total_of(rubric_of(checks));
  if (lesson.points.size() == checks.size()) {
    total = 0;
    for (const auto& entry : lesson.points) total += entry.second;
  }
  if (total == 0) throw lesson.error_at(lesson.points_line, "the points add up to 0");
  try {
    set_lines(checks, scaled_to(rubric_of(checks), total, lesson.points));
  } catch (const UsageError& error) {
    throw lesson.error_at(lesson.points_line, error.what());
  }
}

}  // namespace

std::vector<fs::path> checker_files(const Lesson& lesson) {
  std::vector<fs::path> files{lesson.checker(), lesson.hidden_checker()};
  std::erase_if(files, [](const fs::path& file) { return !fs::exists(file); });
  return files;
}

Checks load_checks(const Lesson& lesson) {
  Checks checks;
  for (const fs::path& file : checker_files(lesson)) {
    for (Check& check : load_checker(lesson, file)) {
      check.line.is_hidden = file == lesson.hidden_checker();
      checks.push_back(std::move(check));
    }
  }
  if (!lesson.tests.empty()) checks = with_common_checks(lesson, checks);
  std::set<std::string> ids;
  for (const Check& check : checks) {
    if (!ids.insert(check.line.id).second && lesson.format > 1)
      throw CourseError(check.defined_at.file, check.defined_at.line,
                        "two checks have the id " + check.line.id);
  }
  apply_points_of_manifest(lesson, checks);
  return checks;
}

}  // namespace course::checker
