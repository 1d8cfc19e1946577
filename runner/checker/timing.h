// Checks on time. A driver names its runs "timed" (the student's code), "serial" and "reference"
// (the course's); the report's timing and timeline come from the first two.
#pragma once

#include "checker/checker.h"

namespace course::checker {

/// Fails the case unless "timed" is at least this many times as fast as "serial", and then names
/// the causes. The mark is lowered where "reference" itself gains little.
void expect_speedup(double mark);

/// False for a modelled run whose times may be much too long, because sim ran OpenMP's threads as
/// one, or had to guess a wait for a host function.
bool has_reliable_time(const RunView& run);

/// Leaves the case undecided, and says why, if this is the trace of such a run.
void require_reliable_time(const Trace& modelled);

}  // namespace course::checker
