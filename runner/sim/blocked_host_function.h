// A host function runs within the call that queues it, and so holds the runtime's lock. It may
// still block until another thread has gone on.
#pragma once

namespace course::sim {

/// While this lives, the other threads can run their own code. Their CUDA calls still wait, because
/// those must come after the host function. It does nothing outside a host function.
class HostFunctionBlocks {
 public:
  HostFunctionBlocks();
  HostFunctionBlocks(const HostFunctionBlocks&) = delete;
  HostFunctionBlocks& operator=(const HostFunctionBlocks&) = delete;
  ~HostFunctionBlocks();
};

/// Comes before a CUDA call, with the runtime's lock held once.
void wait_for_blocked_host_function();

/// The running host function uses a lock or an atomic. If all threads then stay blocked before
/// the function returns, that is a limit of sim, and the program is stopped as unsupported.
void watch_for_deadlock();

}  // namespace course::sim
