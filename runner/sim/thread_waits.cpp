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
};

struct Wait {
  const HostThread* thread;
  const volatile void* object;
  std::optional<Signal> earliest;
};

/// This has its own lock, because a kernel or a host function holds the runtime's while it runs.
struct Waits {
  std::mutex mutex;
  std::vector<Wait> all;
};

Waits& waits() {
  static Waits& instance = *new Waits;
  return instance;
}

/// What the thread had spent on host code when it began to wait.
struct Spent {
  double unrecorded_us;
  std::uint64_t basic_blocks;
};
thread_local std::optional<Spent> spent_before_wait;

std::optional<Signal> take_signal(const volatile void* object) {
  constexpr int most_objects = 4;  // A loop may watch a few flags.
  const HostThread* self = &this_thread();
  const auto is_own = [&](const Wait& wait) { return wait.thread == self; };
  const std::lock_guard lock(waits().mutex);
  std::vector<Wait>& all = waits().all;
  for (Wait& wait : all) {
    if (is_own(wait) && wait.object == object) return std::exchange(wait.earliest, std::nullopt);
  }
  if (std::ranges::count_if(all, is_own) == most_objects)
    all.erase(std::ranges::find_if(all, is_own));
  all.push_back({self, object});
  return std::nullopt;
}

}  // namespace

void look_for_signal(const volatile void* object) {
  if (here.context != Context::host || (!spent_before_wait && runtime().running_threads == 1))
    return;
  HostThread& thread = this_thread();
  if (!spent_before_wait) spent_before_wait = {thread.unrecorded_us, here.basic_blocks};
  const Spent before = *spent_before_wait;
  const std::optional<Signal> signal = take_signal(object);
  if (!signal) return;
  // The sleeps and the loop of the wait take no time besides the wait itself.
  const InsideRuntime inside;
  thread.unrecorded_us = std::min(thread.unrecorded_us, before.unrecorded_us);
  here.basic_blocks = std::min(here.basic_blocks, before.basic_blocks);
  runtime().record_host_code();
  spent_before_wait = {0, 0};
  thread.follows = signal->last_call;
  thread.time_us = std::max(thread.time_us, signal->time_us);
}

void send_signal(const volatile void* object) {
  if (here.context != Context::host || runtime().running_threads == 1) return;
  const HostThread& thread = this_thread();
  if (thread.last_call == no_call) return;
  const std::lock_guard lock(waits().mutex);
  for (Wait& wait : waits().all) {
    if (wait.object == object && wait.thread != &thread &&
        (!wait.earliest || thread.time_us < wait.earliest->time_us))
      wait.earliest = {thread.last_call, thread.time_us};
  }
}

void stop_waiting() {
  if (here.context != Context::host || !std::exchange(spent_before_wait, std::nullopt)) return;
  const std::lock_guard lock(waits().mutex);
  std::erase_if(waits().all, [](const Wait& wait) { return wait.thread == here.thread; });
}

bool is_waiting(const HostThread& thread) {
  const std::lock_guard lock(waits().mutex);
  bool waits_for_any = false;
  for (const Wait& wait : waits().all) {
    if (wait.thread != &thread) continue;
    if (wait.earliest) return false;
    waits_for_any = true;
  }
  return waits_for_any;
}

}  // namespace course::sim

using namespace course::sim;

extern "C" {

void __wrap__ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE(
    std::condition_variable* condition, std::unique_lock<std::mutex>& lock) {
  block_on(condition, [&] { return condition->wait(lock), 0; });
}

void __wrap__ZNSt18condition_variable10notify_oneEv(std::condition_variable* condition) {
  send_signal(condition);
  condition->notify_one();
}

void __wrap__ZNSt18condition_variable10notify_allEv(std::condition_variable* condition) {
  send_signal(condition);
  condition->notify_all();
}

int __wrap_pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return block_on(condition, [&] { return pthread_cond_wait(condition, mutex); });
}

int __wrap_pthread_cond_signal(pthread_cond_t* condition) {
  send_signal(condition);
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
  send_signal(semaphore);
  return sem_post(semaphore);
}

}  // extern "C"
