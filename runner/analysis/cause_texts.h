#pragma once

#include "analysis/finding.h"
#include "analysis/remedies.h"

namespace course {

/// A cause in words, with its lines, but not yet with what the fix would gain.
Finding finding_for(const Cause& cause, const Trace& trace, const Symbols& symbols);

/// The same for work in one stream that also needs more buffers. One change removes both causes.
Finding finding_for_one_lane(const Cause& single_stream, const Trace& trace,
                             const Symbols& symbols);

/// The cudaHostRegister of a buffer that no copy or kernel uses, if there is one.
const Call* pinning_without_use(const Trace& trace, const Symbols& symbols);

}  // namespace course
