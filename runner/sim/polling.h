#pragma once

#include "observers/events.h"

namespace course::sim {

/// Comes before a volatile or an atomic access of a kernel. Volatile accesses keep a warp in step,
/// which older code counts on, and a thread that polls lets the others run. A block that does
/// nothing but poll waits for a later block or for later work, so the program is stopped as
/// unsupported.
void let_others_run(const Instruction& instruction, Address address, std::size_t bytes);

}  // namespace course::sim
