#pragma once

#include "grading/config.h"
#include "grading/store.h"

namespace course::grading {

using ClassCheck = std::function<void(const ClassRecord&)>;

struct GradeRequest {
  fs::path submissions;
  Config config;
  RunOptions run;  ///< For its back end, profile and seed.
  int jobs = 0;    ///< 0 for as many as the machine suits.
  int shard = 1;
  int shards = 1;
  std::string name_encoding;  ///< Of names in archives that are not UTF-8. Empty to guess it.
  bool recheck = false;       ///< Whether to check files that have a verdict, too.
  bool allow_missing_lessons = false;  ///< Whether to grade lessons that the class did not do.
  /// Gets the class before anything is checked, and may throw to stop the run.
  ClassCheck on_planned;
  std::function<void(size_t done, size_t total)> on_progress;
  std::function<void(const std::string&)> on_warning;
};

/// Checks every file of the shard that the store has no verdict for, and saves the class there.
/// Throws MachineError, before it judges anyone, if the course's own solutions do not pass here,
/// and UsageError if the lessons look mistyped.
ClassRecord grade_class(const GradeRequest& request, const Store& store);

}  // namespace course::grading
