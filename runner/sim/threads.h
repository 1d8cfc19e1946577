// Synchronization on the host: between its threads, and with host functions.
#pragma once

#include "trace/trace.h"

namespace course::sim {

/// The user's code is about to use a lock, a semaphore or an atomic at this address.
void note_synchronization(const volatile void* object);

/// Makes whoever next uses an object that this host function used wait for the function.
void publish_host_function_signals(const Call& host_function);

}  // namespace course::sim
