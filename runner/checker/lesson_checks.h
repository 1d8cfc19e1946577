#pragma once

#include "checker/session.h"

namespace course::checker {

/// The lesson's checker files that exist: the public one, and then the hidden one.
std::vector<fs::path> checker_files(const Lesson& lesson);

/// All checks of the lesson: those of its manifest and of its checkers, with their points. Loads
/// the checkers into this process, so call it once. Throws CourseError.
Checks load_checks(const Lesson& lesson);

}  // namespace course::checker
