// The course in tests/assignments has three assignments that are unlike the built-in lessons.
#pragma once

#include "runner.h"

namespace course::test {

/// Checks that the course passes `verify`, and that right and wrong answers get their findings and
/// scores.
void check_assignments(const std::string& backend, const Environment& environment);

/// Hands the course out, solves it there, and grades a class.
void check_handout_and_class(const std::string& backend, const Environment& environment);

}  // namespace course::test
