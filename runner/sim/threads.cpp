#include "sim/threads.h"

#include <dlfcn.h>
#include <pthread.h>

#include <cerrno>
#include <optional>
#include <thread>
#include <utility>

#include "sim/api_call.h"
#include "sim/blocked_host_function.h"
#include "sim/host_flags.h"
#include "sim/host_function.h"
#include "sim/thread_delays.h"
#include "sim/thread_waits.h"

namespace course::sim {
namespace {

std::map<pthread_t, HostThread*>& joinable_threads() {
  static auto& threads = *new std::map<pthread_t, HostThread*>;
  return threads;
}

/// Work runs as it is queued, so a loop in it that waits for later work would never end.
void refuse_endless_polling(const volatile void* object) {
  constexpr int most_polls = 50'000'000;
  constexpr int polls_in_a_turn = 10'000;
  static const volatile void* polled = nullptr;
  static char value = 0;
  static int polls = 0;
  if (address_of(object) < 4096) return;  // The watcher reports a null pointer.
  const char now = *static_cast<const volatile char*>(object);
  const bool same_place = std::exchange(polled, object) == object;
  polls = std::exchange(value, now) == now && same_place ? polls + 1 : 0;
  if (polls % polls_in_a_turn == polls_in_a_turn - 1 && runtime().running_threads > 1) {
    const HostFunctionBlocks blocks;  // The thread that will set the flag may need the runtime.
    // After only a yield, this thread would often take the lock back before the other one wakes.
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  if (polls == most_polls) stop_as_unsupported(kinds::wait_for_later_work);
}

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
  HostThread* state;
  /// If a host function started the thread: how many had finished before that one.
  std::optional<std::uint64_t> host_function;
};

/// A host function holds the runtime's lock, so a thread that it starts can be watched only after
/// it has returned. False if the function waits for the thread instead, by a join or in some other
/// way.
bool outlives_host_function(const ThreadStart& start, std::uint64_t host_function) {
  constexpr int most_milliseconds = 2000;
  for (int waited = 0; finished_host_functions() == host_function; ++waited) {
    if (start.state->is_awaited_by_host_function || waited == most_milliseconds) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

void* run_thread(void* erased) {
  const ThreadStart start = *static_cast<ThreadStart*>(erased);
  delete static_cast<ThreadStart*>(erased);
  here.thread = start.state;
  here.footprint = &start.state->footprint;
  if (start.host_function && !outlives_host_function(start, *start.host_function)) {
    here.context = Context::runtime;
    --runtime().running_threads;
    return start.function(start.argument);
  }
  if (start.host_function) {
    const InsideRuntime inside;
    wait_for_signals_on(address_of(start.state));
  }
  struct AtEnd {
    ~AtEnd() {
      stop_waiting();
      const InsideRuntime inside;
      runtime().submit({});
      runtime().host_threads.erase(&this_thread());
      --runtime().running_threads;
    }
  } const at_end;
  note_hand_over();
  return start.function(start.argument);
}

template <class Function>
Function* from_libc(Function*, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

void note_synchronization(const volatile void* object, FlagUse use, size_t bytes) {
  if (here.context == Context::runtime || here.context == Context::kernel) return;
  if (here.context == Context::host_function) {
    note_signal_in_host_function(address_of(object), use, bytes);
    watch_for_deadlock();
  }
  if (here.context != Context::host) return refuse_endless_polling(object);
  note_hand_over();
  stop_waiting_if_busy();
  // Another thread may act on what this one has done, so that must be on record first.
  const bool hands_over = runtime().running_threads > 1 && !this_thread().footprint.empty();
  if (!hands_over && !any_signals_pending()) return;
  const InsideRuntime inside;
  if (hands_over) runtime().record_host_code();
  const Address address = address_of(object);
  if (use == FlagUse::only_writes) return forget_earlier_values({address, address + 1});
  if (wait_for_signals_on(address)) runtime().report(fault_of(kinds::wait_for_flag_not_checked));
}

void start_unwatched_thread(void* (*function)(void*)) {
  pthread_t thread;
  from_libc(pthread_create, "pthread_create")(&thread, nullptr, function, nullptr);
}

void before_host_work() {
  stop_waiting();
  delay_after_hand_over();
}

}  // namespace course::sim

using namespace course::sim;

// These two replace libc's for the whole process, because std::thread calls them from libstdc++.

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*function)(void*),
                   void* argument) noexcept {
  const InsideRuntime inside;
  Runtime& rt = runtime();
  auto* state = new HostThread;
  state->id = ++rt.last_id;
  state->follows = rt.submit({});
  state->time_us = this_thread().time_us;
  auto* start = new ThreadStart{function, argument, state};
  if (inside.outer() == Context::host_function) {
    start->host_function = finished_host_functions();
    note_signal_in_host_function(address_of(state), FlagUse::only_writes);
  }
  const int error = from_libc(pthread_create, __func__)(thread, attributes, run_thread, start);
  if (error == 0) {
    ++rt.running_threads;
    if (inside.outer() == Context::host) rt.host_threads.insert({&this_thread(), state});
    note_hand_over();
    rt.report(course::fault_of(course::kinds::host_threads_not_checked));
    joinable_threads()[*thread] = state;
  }
  return error;
}

int pthread_join(pthread_t thread, void** result) {
  HostThread* joined = nullptr;
  {
    const InsideRuntime inside;
    runtime().record_host_code();
    if (const auto entry = joinable_threads().extract(thread)) joined = entry.mapped();
    if (joined != nullptr && inside.outer() == Context::host_function)
      joined->is_awaited_by_host_function = true;
  }
  const auto join = from_libc(pthread_join, __func__);
  const int error = block_on(joined, [&] { return join(thread, result); });
  if (error == 0 && joined != nullptr) {
    const InsideRuntime inside;
    this_thread().follows = joined->last_call;
    this_thread().time_us = std::max(this_thread().time_us, joined->time_us);
    runtime().submit({});
    delete joined;
  }
  return error;
}

extern "C" {

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  note_synchronization(mutex);
  const int result = pthread_mutex_trylock(mutex);
  return result != EBUSY ? result : block_on(mutex, [&] { return pthread_mutex_lock(mutex); });
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  note_synchronization(mutex);
  return pthread_mutex_unlock(mutex);
}

int __wrap_pthread_barrier_wait(pthread_barrier_t* barrier) {
  note_synchronization(barrier);
  return block_on(barrier, [&] { return pthread_barrier_wait(barrier); });
}

}  // extern "C"
