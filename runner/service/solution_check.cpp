#include "service/solution_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "checker/references.h"
#include "course/profiles.h"
#include "report/whole_json.h"
#include "service/worker.h"
#include "support/text.h"
#include "toolchain/cache.h"

namespace course::service {
namespace {

/// The line and the file at fault, or nothing if the solution does not fail.
std::string failure_of_solution(const Lesson& lesson, const Source& solution,
                                const std::stop_token& stop) {
  const RunOptions options =
      checker::for_the_course({.profile = load_profile(default_profile)}, Backend::sim);
  const Report report = from_whole_json(ask_worker({lesson, solution, options}, stop));
  if (report.verdict != Verdict::fail && !has_finding(report.findings, ids::course_fault))
    return "";
  const Location at = first_place_in(report, lesson);
  return fmt::format("{} {}", at.line, fs::absolute(at.file).string());
}

}  // namespace

void require_passing_solution(const Request& request, const std::stop_token& stop) {
  const Lesson& lesson = request.lesson;
  if (request.trusts_solution || !fs::exists(lesson.solution())) return;
  std::string failure;
  try {
    const Source solution = load_source(fs::canonical(lesson.solution()));
    if (solution.path == request.source.path) return;
    const std::string key = lesson.root.string() + checker::cache_key(lesson);
    failure = read_file(cached("solution", key,
                               [&](const fs::path& into) {
                                 write_file(into / "failure",
                                            failure_of_solution(lesson, solution, stop));
                               }) /
                        "failure");
  } catch (const CourseError&) {
    throw;
  } catch (const MachineError&) {
    return;  // That says nothing about the course.
  }
  if (failure.empty()) return;
  throw CourseError(display_path(failure.substr(failure.find(' ') + 1)), std::stoi(failure),
                    "its own solution does not pass");
}

Location first_place_in(const Report& report, const Lesson& lesson) {
  for (const Finding& finding : report.findings) {
    if (finding.severity != Severity::note && !finding.locations.empty())
      return finding.locations[0];
  }
  for (const CheckResult& check : report.checks) {
    if (check.verdict != Verdict::pass && check.defined_at.line > 0) return check.defined_at;
  }
  return {display_path(lesson.manifest()), 1};
}

}  // namespace course::service
