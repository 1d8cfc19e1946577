// From an exercise's source code to a Report.
#pragma once

#include "backend/execution.h"
#include "checker/rubric.h"
#include "course/course.h"
#include "report/report.h"

namespace course {

/// Builds and runs the file as the lesson's exercise, and grades it. If `keep_in` is given, what
/// the GPU recorded is saved there.
Report check_exercise(const Lesson& lesson, const fs::path& file, const RunOptions& options,
                      const fs::path& keep_in = {});
Report check_exercise(const Lesson& lesson, const Source& source, const RunOptions& options,
                      const fs::path& keep_in = {});

/// The same, but a fault of the machine gives an undecided report instead of a MachineError.
Report report_on_exercise(const Lesson& lesson, const Source& source, const RunOptions& options,
                          const fs::path& keep_in = {});

checker::Rubric rubric_of(const Lesson& lesson);
int max_score_of(const Lesson& lesson);

/// For an exercise that could not even be compiled: a missing file, say.
Report unchecked_report(const Lesson& lesson, int max_score, Verdict verdict,
                        const std::string& why);

}  // namespace course
