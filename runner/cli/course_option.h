#pragma once

#include <CLI/CLI.hpp>
#include "course/course.h"

namespace course::cli {

/// The course that a command works on: that of --course, or else the workspace's, or else the
/// built-in one.
class CourseOption {
 public:
  void declare_on(CLI::App& command);

  /// Loads it on the first call. Throws UsageError.
  const Course& get();

  /// The same for a command that judges other people's files. A course is code that will run, so
  /// none is taken from inside that folder unless --course names it. An empty path stands for any
  /// folder.
  const Course& get_for_judging(const fs::path& untrusted);

 private:
  std::string folder_;
  std::optional<Course> course_;
};

}  // namespace course::cli
