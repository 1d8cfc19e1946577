// Comparing what a test gave with what it should give.
#pragma once

#include "analysis/finding.h"
#include "course/lesson.h"

namespace course::checker {

/// The results of one test, by name. A name such as "out.f32" is an array that a driver saved. Any
/// other is what the program printed, or a file that it wrote.
using Results = std::map<std::string, std::string>;

constexpr const char* printed_result = "stdout.txt";

/// A `wrong-output` finding for the first difference, if there is one. docs/authoring.md says how
/// numbers and text are compared.
std::optional<Finding> first_difference(const Results& actual, const Results& expected,
                                        const CommonRubric& rubric);

}  // namespace course::checker
