#pragma once

#include "toolchain/program.h"
#include "toolchain/toolkit.h"

namespace course {

/// Compiles the program with nvcc for a GPU of this architecture, in `scratch`.
Build build_for_gpu(const Program& program, const Toolkit& toolkit, int architecture,
                    const fs::path& scratch);

/// What nvcc objects to in the user's files, if anything. Needs no GPU.
Findings nvcc_errors(const Program& program, const Toolkit& toolkit, const fs::path& scratch);

/// The CUPTI recorder, built once for each toolkit. A lesson links it; a whole program has it
/// injected. It needs the folder of the toolkit's CUPTI on the library path.
fs::path recorder_library(const Toolkit& toolkit);

}  // namespace course
