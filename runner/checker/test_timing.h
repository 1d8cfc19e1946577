// The times of a lesson that has tests. They are those of its timed test.
#pragma once

#include "checker/session.h"

namespace course::checker {

/// Sets the report's timing and timelines. The speed-up is over the test's own operations end to
/// end.
void add_timing(Report& report, const Lesson& lesson, const TestRuns& tests);

/// Fails the case unless the answer has the manifest's `least_speedup` over the skeleton, or over
/// the file that `against` names. The report's speed-up is then that one.
void expect_least_speedup();

}  // namespace course::checker
