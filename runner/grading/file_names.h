#pragma once

#include "course/course.h"

namespace course::grading {

/// Whether the path ends in this file name, in any letter case, and with or without what Canvas or
/// a browser adds to a name that it has seen before.
bool is_named(const std::string& filename, const std::string& path);

inline bool is_file_of(const Lesson& lesson, const std::string& path) {
  return is_named(lesson.file, path);
}

}  // namespace course::grading
