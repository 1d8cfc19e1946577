#include "sim/blocked_host_function.h"

#include <chrono>
#include <condition_variable>
#include <ctime>
#include <thread>
#include <tuple>

#include "findings/kinds.h"
#include "sim/host_function.h"
#include "sim/runtime.h"
#include "sim/threads.h"

namespace course::sim {
namespace {

struct Blocking {
  bool is_blocked = false;
  std::condition_variable_any has_gone_on;
  /// The latest host function that used a lock or an atomic, counted from 1.
  std::atomic<std::uint64_t> watched = 0;
};

Blocking& blocking() {
  static Blocking& instance = *new Blocking;
  return instance;
}

void* stop_at_deadlock(void*) {
  constexpr std::chrono::seconds patience(2);
  constexpr std::clock_t least_activity = CLOCKS_PER_SEC / 1000;
  here.context = Context::runtime;
  while (true) {
    const std::uint64_t watched = blocking().watched;
    const std::clock_t processor_time = std::clock();
    std::this_thread::sleep_for(patience);
    if (finished_host_functions() >= watched || std::clock() - processor_time > least_activity)
      continue;
    // If this fails, the blocked host function has the lock, so no other thread uses the runtime.
    std::ignore = runtime().mutex.try_lock();
    runtime().stop(fault_of(kinds::sim_lacks, {{"feature", kinds::wait_for_later_work}},
                            {site_of_host_function()}));
  }
}

}  // namespace

HostFunctionBlocks::HostFunctionBlocks() {
  if (here.context != Context::host_function) return;
  blocking().is_blocked = true;
  runtime().mutex.unlock();
}

HostFunctionBlocks::~HostFunctionBlocks() {
  if (here.context != Context::host_function) return;
  runtime().mutex.lock();
  blocking().is_blocked = false;
  blocking().has_gone_on.notify_all();
}

void wait_for_blocked_host_function() {
  while (blocking().is_blocked) blocking().has_gone_on.wait(runtime().mutex);
}

void watch_for_deadlock() {
  if (blocking().watched.exchange(finished_host_functions() + 1) != 0) return;
  const InsideRuntime inside;
  start_unwatched_thread(stop_at_deadlock);
}

}  // namespace course::sim
