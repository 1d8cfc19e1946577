#pragma once

#include "course/lesson.h"

namespace course {

constexpr const char* manifest_name = "lesson.toml";

/// Reads the lesson with this id from a course's folder.
Lesson read_lesson(const fs::path& root, const std::string& id);

}  // namespace course
