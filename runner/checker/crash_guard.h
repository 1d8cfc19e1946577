// A checker is its author's code, and may crash or never end. The process then says where it was,
// for the process that started it to report.
#pragma once

#include <optional>

#include "process/process.h"
#include "support/error.h"

namespace course::checker {

/// While one exists, a crash, an exit or too much time ends the process with a last message on
/// stderr. One at a time.
class CrashGuard {
 public:
  /// `line` of `source` is blamed where no frame of `library` says better.
  CrashGuard(const fs::path& library, const fs::path& source, int line, double seconds);
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;
  ~CrashGuard();
};

/// The author's mistake, if a CrashGuard ended this process.
std::optional<CourseError> crash_in_checker(const ProcessResult& ended);

}  // namespace course::checker
