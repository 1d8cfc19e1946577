// The locks and atomics through which host functions tell the host that they have run.
#pragma once

#include "sim/runtime.h"

namespace course::sim {

/// The running host function uses a lock or an atomic at this address.
void note_signal_in_host_function(Address object);
bool host_function_has_signalled();

/// Records an event after the host function that has just run, if it used any lock or atomic.
void publish_signals(Call record);

/// Makes the host wait for the host functions that have used this lock or atomic.
void wait_for_signals_on(Address object);
bool any_signals_pending();

}  // namespace course::sim
