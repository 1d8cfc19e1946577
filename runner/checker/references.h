// What a lesson's own versions of the code do in its tests. Each is run on sim once, and cached.
#pragma once

#include "checker/test_runs.h"

namespace course::checker {

/// Text that changes whenever a run of the lesson's own code on sim might.
std::string cache_key(const Lesson& lesson);

/// The right results for each test, in the order of the tests: from the manifest, or else from the
/// solution, or else as a handout stored them. Throws CourseError if there are none.
std::vector<Results> expected_results(const Lesson& lesson, const RunOptions& options);

/// What one version of the code did on sim, over the public tests.
struct Behaviour {
  size_t right_tests = 0;
  size_t errors = 0;
  std::uint64_t kernel_bytes = 0;  ///< That its kernels wrote.
  std::uint64_t used_bytes = 0;    ///< That its kernels read or wrote, summed over the kernels.
  std::uint64_t footprint =
      0;  ///< The same, but for each buffer only what one kernel used at most.
  std::uint64_t copied_bytes = 0;    ///< Between the host and the device.
  std::uint64_t pageable_bytes = 0;  ///< Of those, the ones in pageable memory.
  std::uint64_t stream_bytes = 0;    ///< Of those, the ones that were queued in a created stream.
  double span_us = 0;                ///< Of the timed test, or 0 if its result is wrong.

  bool operator==(const Behaviour&) const = default;
};

Behaviour behaviour_of(const Lesson& lesson, const TestRuns& tests,
                       const std::vector<Results>& expected);

/// The same for a file of the course's.
Behaviour behaviour_of(const Lesson& lesson, const fs::path& file, const RunOptions& options,
                       const std::vector<Results>& expected);

/// The solution's Behaviour::footprint, from the solution or as a handout stored it. 0 if it is not
/// known.
std::uint64_t footprint_of_solution(const Lesson& lesson, const RunOptions& options,
                                    const std::vector<Results>& expected);

/// A file of the course's as an answer. The one that `against` names is built with the skeleton's
/// other files, because in a handout the student's lie beside it.
Source source_of_course(const Lesson& lesson, const fs::path& file);

/// The options with which the course's own code runs.
RunOptions for_the_course(RunOptions options, Backend backend);

}  // namespace course::checker
