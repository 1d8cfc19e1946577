// Passes modelled time from one host thread to another that waits for it. Only a wait that really
// happened counts, and it ends at the earliest signal that could have ended it. So a modelled wait
// can be too short, where the signal came before the thread got there.
#pragma once

#include <cerrno>

#include "sim/blocked_host_function.h"

namespace course::sim {

struct HostThread;

/// The calling thread reads this atomic, or is about to sleep on this condition variable or
/// semaphore, or has woken. If another thread has signalled it since the last such step, the
/// calling thread has waited for that one.
void look_for_signal(const volatile void* object);

enum class Wakes { one, all };

/// The calling thread writes this atomic, or wakes those who sleep on this object.
void send_signal(const volatile void* object, Wakes wakes = Wakes::all);

/// The calling thread does some work, so what it has looked at so far was no wait.
void stop_waiting();

/// Calls stop_waiting if the thread has run much code since its latest look_for_signal.
void stop_waiting_if_busy();

/// Whether the thread seems to wait for a signal that has not come.
bool is_waiting(const HostThread& thread);

/// For a call that blocks until the object is signalled or free. Returns what the call returns.
/// After a timeout, the thread still counts as waiting.
template <class Block>
int block_on(const void* object, const Block& block) {
  look_for_signal(object);
  const int result = [&] {
    const HostFunctionBlocks blocks;
    return block();
  }();
  look_for_signal(object);
  if (result != ETIMEDOUT) stop_waiting();
  return result;
}

}  // namespace course::sim
