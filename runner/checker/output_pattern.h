#pragma once

#include <span>
#include <string>

#include "analysis/finding.h"

namespace course::checker {

/// An array that the student's code should have made, element by element, from another.
struct OutputComparison {
  std::span<const float> actual;
  std::span<const float> expected;
  std::span<const float> input;
  size_t chunk = 0;  ///< The size of the pieces that the work was cut into, if it was.
};

/// A `wrong-output` finding that says which elements are wrong and what their values suggest.
/// There must be at least one.
Finding describe_wrong_output(const OutputComparison& comparison);

}  // namespace course::checker
