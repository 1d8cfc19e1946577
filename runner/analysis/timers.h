#pragma once

#include "analysis/finding.h"

namespace course {

/// `timer-without-sync`: the host reads its clock while GPU work that it queued since the last
/// reading has a good part of its time still to run. `trace` must have modelled times.
Findings find_early_timers(const Trace& trace, const Symbols& symbols);

}  // namespace course
