#pragma once

#include "toolchain/host_compiler.h"
#include "toolchain/program.h"

namespace course {

/// Can read the system's programs, libraries and headers, the compilers, and sim. Cannot read
/// the built-in course, the cache, or `hidden`.
Sandbox submission_sandbox(const std::vector<fs::path>& hidden,
                           const std::vector<fs::path>& also_readable);

/// The program's sandbox, if it has one, for one step.
std::optional<Sandbox> sandbox_for(const Program& program, Sandbox::Occupant occupant,
                                   const fs::path& writable, const Arguments& also_readable = {});

/// Runs a compiler on the user's code, in the program's sandbox and within its limits. Throws
/// MachineError if it fails through a fault of the machine.
ProcessResult compile_users_code(const Program& program, Command command, const fs::path& scratch,
                                 const Arguments& also_readable = {});

}  // namespace course
