#pragma once

#include "process/sandbox.h"

namespace course {

/// A filter is made before the fork, so the child puts its pid in place of this.
constexpr std::uint32_t own_pid_placeholder = 0x7EADBEEF;

/// A seccomp program under which all but the calls that the occupant needs fail. Throws
/// MachineError.
std::vector<sock_filter> system_call_filter(Sandbox::Occupant occupant);

}  // namespace course
