#pragma once

#include "course/lesson.h"

namespace course::authoring {

/// Writes a small assignment that works into a course's folder, which need not exist. Returns the
/// files that it wrote. Throws UsageError, before it writes any, if the lesson has a file already.
std::vector<fs::path> write_new_lesson(const fs::path& root, const std::string& id,
                                       ExerciseKind kind);

}  // namespace course::authoring
