#pragma once

#include <string>
#include <vector>

#include "analysis/advice.h"
#include "support/files.h"

namespace course {

/// What exercises/<id>/lesson.toml says.
struct Lesson {
  std::string id;
  std::string title;
  int order = 0;
  bool graded = false;
  std::string file;            ///< The name of the student's file.
  std::string baseline;        ///< What the speed-up is measured against.
  bool has_pass_mark = false;  ///< Whether it is judged by a speed-up, which an instructor may set.
  std::vector<fs::path> driver_sources;
  AllowedAdvice allowed_advice;

  fs::path folder() const;
  fs::path skeleton() const;  ///< As shipped, whatever has become of the student's copy.
  fs::path solution() const;
};

/// Every lesson, in the order of the course.
const std::vector<Lesson>& catalogue();

/// Throws UsageError, with the likeliest spelling.
const Lesson& find_lesson(const std::string& id);

}  // namespace course
