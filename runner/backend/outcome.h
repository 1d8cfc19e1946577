#pragma once

#include "analysis/finding.h"
#include "process/process.h"

namespace course {

/// What came of building a program and running it on one back end.
struct Outcome {
  Findings findings;  ///< Compile errors, faults, and how it ended if that was badly.
  Recording recording;
  fs::path folder;  ///< Holds the recording and its outputs. Empty if the program never ran.
  ProcessResult process;
  bool too_many_calls = false;  ///< sim gave up, and its runs have no traces.
  /// The time ran out while blocks were still ending, so the program may only be too long for sim.
  bool is_too_slow = false;
  bool lacked_openmp_threads = false;  ///< Their code ran in one thread.

  bool ran() const { return !folder.empty(); }
  bool is_unsupported() const { return has_finding(findings, ids::unsupported); }
};

enum class EntryPoint { driver, whole_program };

/// Throws MachineError if the program was killed from outside, or could not write its recording.
void throw_if_run_was_disturbed(const ProcessResult& process, const Command& command);

/// Reads the recording that a process left in `folder`. A damaged one is a `crash`.
Outcome read_outcome(const fs::path& folder, ProcessResult process);

/// Adds the recording's faults as findings, and one for the ending if it needs one. The sites must
/// have been located.
void explain_outcome(Outcome& outcome, EntryPoint entry_point, const Limits& limits);

}  // namespace course
