#pragma once

#include "analysis/advice.h"
#include "analysis/finding.h"

namespace course {

/// The subject of findings about downloads that write the same bytes.
constexpr const char* overlapping_downloads = "overlapping downloads";

/// The trace's conflicts in words: `race`, `use-after-free` for a stream-ordered free, and
/// `undocumented-sync` for what only hardware habits keep right. One finding for each pair of
/// lines.
Findings find_races(const Trace& trace, const Symbols& symbols, AllowedAdvice allowed = {});

}  // namespace course
