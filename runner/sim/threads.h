// Synchronization on the host: between its threads, and with host functions.
#pragma once

#include <cstddef>

namespace course::sim {

/// Only a use that reads a flag can learn that a host function has set it.
enum class FlagUse { may_read, only_writes };

/// The user's code is about to use a lock, a semaphore, an atomic or a volatile at this address.
/// `bytes` is the size of an atomic, and 0 for the others.
void note_synchronization(const volatile void* object, FlagUse use = FlagUse::may_read,
                          std::size_t bytes = 0);

/// Starts a thread of the runtime, which does not count as one of the program's threads.
void start_unwatched_thread(void* (*function)(void*));

/// Comes before a CUDA call, and before host code uses a whole range of memory.
void before_host_work();

}  // namespace course::sim
