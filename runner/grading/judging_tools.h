// What a result depends on, apart from the submission and the settings.
#pragma once

#include "course/course.h"

namespace course::grading {

/// A fingerprint of the lesson's files, and of the runner's files
/// that are compiled with them. It is the same on every machine that has the same course.
std::string course_fingerprint(const Lesson& lesson);

/// A fingerprint of the runner, of sim, and of this machine's compilers.
std::string tools_fingerprint();

}  // namespace course::grading
