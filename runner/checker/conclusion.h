// The start and the end of every report, for an exercise or a whole program.
#pragma once

#include "backend/execution.h"
#include "course/lesson.h"
#include "report/report.h"

namespace course {

/// What the execution printed and found, and how it was run. No checks yet.
Report blank_report(const Program& program, const Execution& execution, const RunOptions& options);

/// What `judge` returns. If the machine or the course fails it, what `undecided` returns, with the
/// cause as its finding.
Report unless_machine_fails(const std::function<Report()>& judge,
                            const std::function<Report()>& undecided, const RunOptions& options);

/// For an exercise that could not even be compiled: a missing file, say.
Report unchecked_report(const Lesson& lesson, int max_score, Verdict verdict,
                        const std::string& why);

/// Puts the findings in order, and gives the verdict.
void conclude(Report& report, const Profile& profile);

}  // namespace course
