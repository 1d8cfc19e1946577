#include "sim/thread_waits.h"

#include <pthread.h>
#include <semaphore.h>

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "sim/runtime.h"
#include "sim/threads.h"

namespace course::sim {
namespace {

struct Signal {
  CallId last_call;
  double time_us;
  Wakes wakes;
};

struct Wait {
  const HostThread* thread;
  const volatile void* object;
  std::optional<Signal> earliest;
};

/// This has its own lock, because a kernel or a host function holds the runtime's while it runs.
struct Waits {
  std::mutex mutex;
  std::vector<Wait> all;  ///< In the order in which the threads last looked at their objects.
};

Waits& waits() {
  static Waits& instance = *new Waits;
  return instance;
}

/// What the thread had spent on host code at some moment.
struct Spent {
  double unrecorded_us;
  std::uint64_t basic_blocks;
};
thread_local std::optional<Spent> spent_before_wait;
thread_local Spent spent_at_latest_look;

/// A signal that wakes one thread is stored with any waiting thread, but the system may wake a
/// different one. That thread then takes the signal from where it is stored.
std::optional<Signal> take_signal_for_one(const volatile void* object) {
  for (Wait& wait : waits().all) {
    if (wait.object == object && wait.earliest && wait.earliest->wakes == Wakes::one)
      return std::exchange(wait.earliest, std::nullopt);
  }
  return std::nullopt;
}

std::optional<Signal> take_signal(const volatile void* object) {
  constexpr int most_objects = 4;  // A loop may watch a few flags.
  const HostThread* self = &this_thread();
  const auto is_own = [&](const Wait& wait) { return wait.thread == self; };
  const std::lock_guard lock(waits().mutex);
  std::vector<Wait>& all = waits().all;
  const auto known = std::ranges::find_if(
      all, [&](const Wait& wait) { return is_own(wait) && wait.object == object; });
  std::optional<Signal> signal;
  if (known != all.end()) {
    signal = known->earliest ? known->earliest : take_signal_for_one(object);
    all.erase(known);
  } else if (std::ranges::count_if(all, is_own) == most_objects) {
    all.erase(std::ranges::find_if(all, is_own));
  }
  all.push_back({self, object});
  return signal;
}

}  // namespace

void look_for_signal(const volatile void* object) {
  if (here.context != Context::host || (!spent_before_wait && runtime().running_threads == 1))
    return;
  HostThread& thread = this_thread();
  const Spent spent{thread.unrecorded_us, here.basic_blocks};
  const double slept_us =
      spent.unrecorded_us - std::exchange(spent_at_latest_look, spent).unrecorded_us;
  if (!spent_before_wait) spent_before_wait = spent;
  const Spent before = *spent_before_wait;
  const std::optional<Signal> signal = take_signal(object);
  if (!signal) return;
  // The sleeps and the loop of the wait take no time besides the wait itself. A whole program keeps
  // its latest sleep, because it may only be reading a counter at intervals.
  const InsideRuntime inside;
  const double kept_us = runtime().whole_program ? std::max(0.0, slept_us) : 0;
  thread.unrecorded_us = std::min(thread.unrecorded_us, before.unrecorded_us + kept_us);
  here.basic_blocks = std::min(here.basic_blocks, before.basic_blocks);
  runtime().record_host_code();
  spent_before_wait = spent_at_latest_look = {0, 0};
  thread.follows = signal->last_call;
  if (signal->time_us <= thread.time_us) return;
  thread.time_us = signal->time_us;
  runtime().submit({});  // The next thread that this one signals follows this call.
}

void send_signal(const volatile void* object, Wakes wakes) {
  if (here.context != Context::host || runtime().running_threads == 1) return;
  const HostThread& thread = this_thread();
  const std::lock_guard lock(waits().mutex);
  for (Wait& wait : waits().all) {
    if (wait.object != object || wait.thread == &thread) continue;
    if (wait.earliest && (wakes == Wakes::one || wait.earliest->time_us <= thread.time_us))
      continue;
    wait.earliest = {thread.last_call, thread.time_us, wakes};
    if (wakes == Wakes::one) return;
  }
}

void stop_waiting() {
  if (here.context != Context::host || !std::exchange(spent_before_wait, std::nullopt)) return;
  const std::lock_guard lock(waits().mutex);
  std::erase_if(waits().all, [](const Wait& wait) { return wait.thread == here.thread; });
}

void stop_waiting_if_busy() {
  constexpr std::uint64_t longest_loop = 10'000;  // In basic blocks.
  if (here.basic_blocks > spent_at_latest_look.basic_blocks + longest_loop) stop_waiting();
}

bool is_waiting(const HostThread& thread) {
  const std::lock_guard lock(waits().mutex);
  const std::vector<Wait>& all = waits().all;
  const auto latest = std::find_if(all.rbegin(), all.rend(),
                                   [&](const Wait& wait) { return wait.thread == &thread; });
  return latest != all.rend() && !latest->earliest;
}

}  // namespace course::sim

using namespace course::sim;

extern "C" {

void __wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE(
    std::condition_variable* condition, std::unique_lock<std::mutex>& lock) {
  block_on(condition, [&] { return condition->wait(lock), 0; });
}

void __wrap__ZNSt18condition_variable10notify_oneEv(std::condition_variable* condition) {
  send_signal(condition, Wakes::one);
  condition->notify_one();
}

void __wrap__ZNSt18condition_variable10notify_allEv(std::condition_variable* condition) {
  send_signal(condition);
  condition->notify_all();
}

int __wrap_pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return block_on(condition, [&] { return pthread_cond_wait(condition, mutex); });
}

int __wrap_pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                  const timespec* until) {
  return block_on(condition, [&] { return pthread_cond_timedwait(condition, mutex, until); });
}

int __wrap_pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                  clockid_t clock, const timespec* until) {
  return block_on(condition,
                  [&] { return pthread_cond_clockwait(condition, mutex, clock, until); });
}

int __wrap_pthread_cond_signal(pthread_cond_t* condition) {
  send_signal(condition, Wakes::one);
  return pthread_cond_signal(condition);
}

int __wrap_pthread_cond_broadcast(pthread_cond_t* condition) {
  send_signal(condition);
  return pthread_cond_broadcast(condition);
}

int __wrap_sem_wait(sem_t* semaphore) {
  note_synchronization(semaphore);
  return block_on(semaphore, [&] { return sem_wait(semaphore); });
}

int __wrap_sem_post(sem_t* semaphore) {
  note_synchronization(semaphore);
  send_signal(semaphore, Wakes::one);
  return sem_post(semaphore);
}

}  // extern "C"
