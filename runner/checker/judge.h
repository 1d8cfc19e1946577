// From an exercise's source code to a Report, in this process. The lesson's checker is loaded for
// good, and may end the process, so others go through service/check.h.
#pragma once

#include "backend/execution.h"
#include "checker/rubric.h"
#include "course/lesson.h"
#include "report/report.h"

namespace course::checker {

/// Builds and runs the file as the lesson's exercise, and grades it. If `keep_in` is given, what
/// the GPU recorded is saved there. Throws MachineError and CourseError.
Report check_exercise(const Lesson& lesson, const Source& source, const RunOptions& options,
                      const fs::path& keep_in = {});

Rubric load_rubric(const Lesson& lesson);

}  // namespace course::checker
