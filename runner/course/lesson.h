#pragma once

#include <string>
#include <vector>

#include "analysis/advice.h"
#include "support/files.h"

namespace course {

/// What exercises/<id>/lesson.toml says, and where the lesson's files are.
struct Lesson {
  fs::path root;  ///< The folder of its course.
  std::string id;
  std::string title;
  int order = 0;
  bool graded = false;
  std::string file;            ///< The name of the student's file.
  std::string baseline;        ///< What the speed-up is measured against.
  bool has_pass_mark = false;  ///< Whether it is judged by a speed-up, which an instructor may set.
  std::vector<fs::path> driver_sources;
  AllowedAdvice allowed_advice;

  fs::path folder() const { return root / "exercises" / id; }
  /// The headers that the lessons of a course share.
  fs::path include_dir() const { return root / "exercises/include"; }
  /// The one among them that a student's code may include.
  fs::path course_header() const { return include_dir() / "course.cuh"; }
  fs::path checker() const { return folder() / "checker.cpp"; }
  /// As shipped, whatever has become of the student's copy.
  fs::path skeleton() const { return folder() / "original" / file; }
  fs::path solution() const { return root / "solutions" / id / file; }
};

}  // namespace course
