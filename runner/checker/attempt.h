// Signs that an answer has gone beyond its skeleton, for the check with the role `attempt`. Each
// works on a program that stopped early too. The driver must note "n" before it calls the student.
#pragma once

#include "checker/checker.h"

namespace course::checker {

/// The bytes that the kernels of the run write.
std::uint64_t written_by_kernels(const RunView& run);

/// Whether kernels make at least half of the run's "n" floats.
bool computes_on_gpu(const RunView& run);

/// Whether that holds in the first run named "output", and either a good part of its data is copied
/// asynchronously in created streams, or "timed" is clearly quicker than "serial" on sim.
bool queues_work_in_streams();

}  // namespace course::checker
