#pragma once

#include "checker/session.h"

namespace course::checker {

/// Loads one of the lesson's checker files into this process for good, and gives a check for each
/// of its test cases. Throws CourseError.
Checks load_checker(const Lesson& lesson, const fs::path& source);

}  // namespace course::checker
