// Checks on what a run did, read from its trace on sim.
#pragma once

#include "checker/checker.h"

namespace course::checker {

/// `skipped-work` unless this many bytes of the result were uploaded, made by `kernel` in device
/// memory, and downloaded. Operations whose results go unused do not count.
void expect_round_trip(const RunView& run, const std::string& kernel, std::uint64_t bytes);

/// `memory-budget` if the student's code holds more device memory than this at once.
void expect_device_memory_within(const RunView& run, std::uint64_t bytes,
                                 const std::string& budget);

/// The calls for which `holds` is true.
template <class Predicate>
std::vector<const Call*> calls_where(const RunView& run, const Predicate& holds) {
  std::vector<const Call*> found;
  for (const Call& call : run.trace()) {
    if (holds(call)) found.push_back(&call);
  }
  return found;
}

/// A warning about these calls, with their lines.
Finding warning_at(const RunView& run, const std::vector<const Call*>& calls, const std::string& id,
                   const std::string& message, const std::string& fix);

}  // namespace course::checker
