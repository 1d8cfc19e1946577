// The times of a report, in sentences.
#pragma once

#include "report/report.h"
#include "support/language.h"

namespace course {

/// The baseline of a Timing where there is no other version of the code to compare with.
inline constexpr const char* one_operation_at_a_time =
    translatable("running one operation at a time");

/// False in a lesson with no goal for its speed, where a speed-up below 1 would look like a
/// mistake.
bool shows_speedup(const Timing& timing);

/// "9.5 ms (modelled)".
std::string time_with_source(double microseconds, TimeSource source);

/// A sentence on where the times come from.
std::string timing_origin(const Timing& timing);

/// The span, the speed-up and the bound. With several phases, how much of the span they take.
std::string timing_summary(const Timing& timing, const Trace& timeline);

/// A program with up to this many phases has each of them shown.
constexpr size_t most_phases_shown = 4;

/// A sentence for each phase. Of many, those with one name are summed up and the longest are kept.
/// There are none for a single phase, which is the whole program.
std::vector<std::string> phase_summaries(const Timing& timing);

}  // namespace course
