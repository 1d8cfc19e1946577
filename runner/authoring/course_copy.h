// Copies of a course for those who must not have its solutions.
#pragma once

#include "backend/execution.h"
#include "course/course.h"

namespace course::authoring {

/// Contents, by their paths from the copy's folder.
using Files = std::map<std::string, std::string>;

/// What a student gets of these lessons: their text, hints, skeleton, public tests and public
/// checker. A file is copied only because one of those needs it. Throws CourseError.
Files files_for_students(const std::vector<const Lesson*>& lessons, const RunOptions& options);

/// What an autograder needs to check every lesson, hidden parts included. The checks still work
/// once solutions/ has been removed from it. Throws CourseError.
Files files_for_autograder(const Course& course, const RunOptions& options);

}  // namespace course::authoring
