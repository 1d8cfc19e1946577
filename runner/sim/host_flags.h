// The locks and atomics through which host functions tell the host that they have run.
#pragma once

#include "sim/runtime.h"
#include "sim/threads.h"

namespace course::sim {

/// The running host function is about to use a flag at this address. `bytes` is the size of an
/// atomic, and 0 for a lock.
void note_signal_in_host_function(Address object, FlagUse use, size_t bytes = 0);
bool host_function_has_signalled();

/// If this count rises while a thread uses a flag, the thread may have seen a new signal.
std::uint64_t signals_so_far();

/// Records an event after the host function that has just run, if it used any lock or atomic.
void publish_signals(Call record);

/// Makes the host wait for the host functions that have used this lock or atomic. Returns whether
/// one of them had not ended yet.
bool wait_for_signals_on(Address object);
bool any_signals_pending();

/// In an exercise, the first loads of an atomic find the value from before the oldest host function
/// that nobody waited for, as they would on a slower GPU. Otherwise a load whose value is ignored
/// would pass for a wait. Returns nothing where the load must find the present value.
std::optional<std::uint64_t> earlier_value_of(Address object, size_t bytes);

/// This memory is overwritten or freed, so no load may find an earlier value there.
void forget_earlier_values(Extent extent);

}  // namespace course::sim
