#pragma once

#include "toolchain/program.h"

namespace course {

/// Compiles the program for sim with the host compiler, in `scratch`. It runs with library_dir()
/// on the library path.
Build build_for_sim(const Program& program, const fs::path& scratch);

}  // namespace course
