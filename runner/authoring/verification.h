// Checking a lesson itself: its skeleton compiles and fails, and its solution passes.
#pragma once

#include <functional>

#include "backend/execution.h"
#include "course/lesson.h"
#include "report/report.h"

namespace course::authoring {

/// One thing that was tried.
struct Trial {
  std::string summary;
  Verdict verdict = Verdict::pass;  ///< `fail` for a mistake of the author's.
  std::string mistake;              ///< "file:line: cause".
  std::optional<Report> report;     ///< If it says more about the mistake.
};

/// Tells `show` of each trial as it ends, and returns the worst verdict.
Verdict verify(const Lesson& lesson, RunOptions options,
               const std::function<void(const Trial&)>& show);

}  // namespace course::authoring
