// The folder that `check --record` writes and `check --replay` reads. docs/formats.md describes it.
#pragma once

#include "backend/outcome.h"
#include "toolchain/program.h"

namespace course {

/// Copies what the GPU recorded, with the seed, the fingerprint of the source, and checksums.
void save_recording(const Outcome& measured, const Program& program, std::uint64_t seed,
                    const fs::path& folder);

/// Throws UsageError if the folder is no recording, and MachineError if its seed is damaged.
std::uint64_t seed_of_recording(const fs::path& folder);

struct SavedRecording {
  Outcome outcome;
  bool is_tied_to_source;  ///< False for one that version 0.2.0 saved.
};

/// Throws MachineError if the recording is damaged, or was made from another source. `modelled` is
/// what the program did on sim.
SavedRecording load_recording(const fs::path& folder, const Program& program,
                              const Recording& modelled);

}  // namespace course
