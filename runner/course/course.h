#pragma once

#include "course/lesson.h"

namespace course {

/// A folder with lessons/, exercises/ID/ and solutions/ID/. docs/authoring.md describes it.
struct Course {
  fs::path root;
  std::vector<Lesson> lessons;  ///< In their order. Never empty.

  /// Throws UsageError, with the likeliest spelling.
  const Lesson& lesson(const std::string& id) const;

  bool is_built_in() const;
};

/// Whether the folder has a lesson's manifest.
bool is_course_folder(const fs::path& folder);

/// Throws UsageError if the folder is no course.
Course load_course(const fs::path& folder);

/// The course that comes with the runner.
Course built_in_course();

}  // namespace course
