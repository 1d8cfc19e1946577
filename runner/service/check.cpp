#include "service/check.h"

#include "checker/conclusion.h"
#include "report/whole_json.h"
#include "service/worker.h"
#include "support/error.h"

namespace course::service {

Report check(const Request& request, const std::stop_token& stop) {
  const auto judge = [&] { return from_whole_json(ask_worker(request, stop)); };
  const auto undecided = [&] {
    Report report =
        unchecked_report(request.lesson, max_score_of(request.lesson), Verdict::undecided, "");
    report.file = request.source.name;
    return report;
  };
  return unless_machine_fails(judge, undecided, request.options);
}

bool broke_down(const Report& report) {
  return has_finding(report.findings, ids::machine_fault) ||
         has_finding(report.findings, ids::course_fault);
}

checker::Rubric rubric_of(const Lesson& lesson) { return decode_rubric(ask_worker({lesson})); }

int max_score_of(const Lesson& lesson) {
  try {
    int total = 0;
    for (const checker::RubricLine& line : rubric_of(lesson)) total += line.points;
    return total;
  } catch (const MachineError&) {
    return 100;
  }
}

}  // namespace course::service
