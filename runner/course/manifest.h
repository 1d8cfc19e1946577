// exercises/ID/lesson.toml. docs/authoring.md lists its keys.
#pragma once

#include "course/lesson.h"

namespace course {

/// Reads the lesson with this id from a course's folder. A mistake in the manifest is kept in the
/// lesson, so that the rest of the course still works.
Lesson read_lesson(const fs::path& root, const std::string& id);

/// The manifest without its hidden tests and its comments, and with these points for its checks.
std::string public_manifest(const Lesson& lesson, const std::map<std::string, int>& points);

}  // namespace course
