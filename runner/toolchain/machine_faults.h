// Telling a compiler that the machine stopped from one that rejects the user's code.
#pragma once

#include <functional>

#include "toolchain/program.h"

namespace course {

/// Throws MachineError if the tool was killed, or failed for lack of disk space or memory. It wrote
/// in `folder`, and worked on `program`.
void throw_if_machine_failed(const std::string& tool, const ProcessResult& result,
                             const fs::path& folder, const Program& program = {});

/// What `build` makes of the program. An error that points to no line of the user's counts only if
/// a program that is known to be right builds, and the error then comes again. Throws MachineError.
Build build_on_proven_machine(const Program& program,
                              const std::function<Build(const Program&)>& build);

}  // namespace course
