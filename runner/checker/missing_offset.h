#pragma once

#include <optional>

#include "analysis/finding.h"

namespace course::checker {

/// For a run whose output is wrong: a `wrong-output` finding if a line that downloads or uploads in
/// pieces uses the same place in the driver's array every time.
std::optional<Finding> find_missing_offset(const Trace& trace, const Symbols& symbols);

}  // namespace course::checker
