#pragma once

#include "analysis/finding.h"
#include "analysis/remedies.h"

namespace course {

/// A cause in words, with its lines, but not yet with what the fix would gain.
Finding finding_for(const Cause& cause, const Trace& trace, const Symbols& symbols);

}  // namespace course
