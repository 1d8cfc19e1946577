#pragma once

#include "toolchain/program.h"

namespace course {

/// Gives each site the innermost line of the user's own code among its frames, and each buffer the
/// name of the variable on the line that allocated it.
void locate_sites(Symbols& symbols, const fs::path& executable, const Program& program);

}  // namespace course
