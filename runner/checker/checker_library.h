// A lesson's checker is compiled into a shared library, which calls back into the runner.
#pragma once

#include "course/lesson.h"

namespace course::checker {

/// The library of one of the lesson's checker files: the one that was built with the runner if its
/// sources are the same, or else one from the cache. Throws CourseError if it does not compile.
fs::path checker_library(const Lesson& lesson, const fs::path& source);

}  // namespace course::checker
