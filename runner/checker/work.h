// Checks on what a run did, read from its trace on sim.
#pragma once

#include <functional>

#include "checker/checker.h"

namespace course::checker {

/// The bytes that went on to reach the host. Operations whose results go unused do not count.
struct UsefulWork {
  std::uint64_t uploaded = 0;
  std::uint64_t downloaded = 0;
  std::vector<std::pair<const Call*, std::uint64_t>> kernels;

  /// What the kernels wrote for which `counts` is true.
  std::uint64_t made_by(const std::function<bool(const Call&)>& counts) const;
};
UsefulWork useful_work(const RunView& run);

/// How many bytes the call touches in these kinds of memory.
std::uint64_t bytes_in(const RunView& run, const Call& call,
                       std::initializer_list<Memory> memories);

/// "none of the result's 16 bytes", or "only 8 of the result's 16 bytes".
Text share_of_result(std::uint64_t done, std::uint64_t bytes);

/// Unless `done` reaches `bytes`, fails the case as faked, with a finding of this kind. Its
/// argument "share" is share_of_result.
void expect_all(std::uint64_t done, std::uint64_t bytes, const Kind& kind,
                NamedTexts arguments = {});
/// The same with a `skipped-work` finding in the checker's words: "<share> <how>".
void expect_all(std::uint64_t done, std::uint64_t bytes, const std::string& how,
                const std::string& fix);

/// `skipped-work` unless this many bytes of the result were uploaded, made by `kernel` in device
/// memory, and downloaded.
void expect_round_trip(const RunView& run, const std::string& kernel, std::uint64_t bytes);

/// `memory-budget` if the student's code holds more device memory than this at once.
void expect_device_memory_within(const RunView& run, std::uint64_t bytes, const Text& budget);

/// The calls for which `holds` is true.
template <class Predicate>
std::vector<const Call*> calls_where(const RunView& run, const Predicate& holds) {
  std::vector<const Call*> found;
  for (const Call& call : run.trace()) {
    if (holds(call)) found.push_back(&call);
  }
  return found;
}

/// A finding about these calls, with their lines.
Finding finding_at(const RunView& run, const std::vector<const Call*>& calls, const Kind& kind,
                   const NamedTexts& arguments = {});
/// The same as a warning in the checker's words.
Finding warning_at(const RunView& run, const std::vector<const Call*>& calls, const std::string& id,
                   const std::string& message, const std::string& fix);

}  // namespace course::checker
