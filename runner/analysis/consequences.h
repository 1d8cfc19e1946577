// Putting findings in the order in which to deal with them.
#pragma once

#include "analysis/finding.h"

namespace course {

/// For an exercise, a leak or an undocumented wait costs few points, and comes after other faults.
enum class Ranking { by_severity, by_points };

/// Sorts the findings with the gravest cause first. Each is followed by its consequences, which get
/// its index as `caused_by`.
void put_causes_first(Findings& findings, Ranking ranking);

}  // namespace course
