// The state that doctest's global test cases work on. Private to this folder.
#pragma once

#include <set>

#include "backend/execution.h"
#include "checker/rubric.h"
#include "report/report.h"

namespace course::checker {

/// Thrown to end a case.
struct CaseEnded {};

struct Session {
  const Execution& execution;
  const RunOptions& options;
  Report& report;

  CheckResult* current = nullptr;
  bool machine_was_unsteady = false;
  bool stopped_early = false;  ///< A check needed runs that the program did not finish on sim.
  bool has_wrong_output = false;
  std::set<const Run*> right_runs;  ///< Those whose output was compared, and is right.
};

Session& session();

/// The line of a case, for its decorators to fill in.
RubricLine& rubric_line(const std::string& lesson, const std::string& name);

/// Throws MachineError if the lesson has no checker.
Rubric rubric_of(const std::string& lesson);

/// Runs the lesson's suite, and fills in the report's checks.
void run_checker(const std::string& lesson, Session& state);

/// Sets the report's timing and timelines from the runs named "timed" and "serial", if they exist.
void add_timing(Report& report, const Execution& execution, const std::string& baseline);

}  // namespace course::checker
