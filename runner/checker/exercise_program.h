#pragma once

#include "backend/execution.h"
#include "course/lesson.h"

namespace course::checker {

/// What is to be compiled for an answer to the lesson: the source, the student's files beside it if
/// the lesson takes several, and the driver if it has one.
Program exercise_program(const Lesson& lesson, const Source& source, const RunOptions& options);

}  // namespace course::checker
