// The state that a lesson's checks work on. doctest's cases are global, so a process has one
// session at a time, and each check of an answer has a process of its own.
#pragma once

#include <set>

#include "backend/execution.h"
#include "checker/references.h"
#include "checker/rubric.h"
#include "checker/speedup.h"
#include "checker/test_runs.h"
#include "course/lesson.h"
#include "report/report.h"

namespace course::checker {

/// Thrown to end a case.
struct CaseEnded {};

struct Session {
  const Lesson& lesson;
  const Execution& execution;  ///< For a lesson with tests, that of the first.
  TestRuns* tests;             ///< Null for a lesson without.

  const RunOptions& options;
  Report& report;

  std::vector<Results> expected;  ///< For each test.
  CheckResult* current = nullptr;
  bool is_in_hidden_check = false;
  bool machine_was_unsteady = false;
  bool stopped_early = false;  ///< A check needed runs that the program did not finish on sim.
  bool has_wrong_output = false;
  std::optional<Behaviour> behaviour;  ///< Of the answer, once a check has asked for it.
  std::set<const Run*> right_runs;     ///< Those whose output was compared, and is right.
};

Session& session();

/// Ends the current case as undecided if sim cannot run the code.
void require_sim();

/// One line of a rubric, and the code that judges it.
struct Check {
  RubricLine line;
  std::function<void()> run;
  Location defined_at;
};

using Checks = std::vector<Check>;

Rubric rubric_of(const Checks& checks);

/// Runs the checks, and fills in the report's.
void run_checks(const Checks& checks, Session& state);

/// Passes the case, fails it or leaves it undecided, and adds the causes of lost time as findings.
void conclude_speed_check(const SpeedupJudgement& judgement);

/// Sets the report's timing and timelines from the runs named "timed" and "serial", if they exist.
void add_timing(Report& report, const Execution& execution, const std::string& baseline);

}  // namespace course::checker
