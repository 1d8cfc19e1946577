#include "sim/threads.h"

#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>

#include <utility>

#include "analysis/ordering.h"
#include "sim/runtime.h"

namespace course::sim {
namespace {

struct Signals {
  std::vector<Address> used_by_running_function;
  std::multimap<Address, int> events;  ///< Recorded after host functions that used the object.
  std::atomic<bool> any = false;
  std::map<pthread_t, HostThread*> threads;
};

Signals& signals() {
  static Signals& instance = *new Signals;
  return instance;
}

struct ThreadStart {
  void* (*function)(void*);
  void* argument;
  HostThread* state;
};

void* run_thread(void* erased) {
  const ThreadStart start = *static_cast<ThreadStart*>(erased);
  delete static_cast<ThreadStart*>(erased);
  here.thread = start.state;
  here.footprint = &start.state->footprint;
  struct AtEnd {
    ~AtEnd() {
      const InsideRuntime inside;
      runtime().submit({});
      --runtime().running_threads;
    }
  } const at_end;
  return start.function(start.argument);
}

template <class Function>
Function* from_libc(Function*, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

void note_synchronization(const volatile void* object) {
  if (here.context == Context::host_function) {
    const InsideRuntime inside;
    signals().used_by_running_function.push_back(address_of(object));
  }
  if (here.context != Context::host) return;
  // Another thread may act on what this one has done, so that must be on record first.
  const bool hands_over = runtime().running_threads > 1 && !this_thread().footprint.empty();
  if (!hands_over && !signals().any) return;
  const InsideRuntime inside;
  if (hands_over) runtime().record_host_code();
  auto& events = signals().events;
  for (auto entry = events.find(address_of(object)); entry != events.end();
       entry = events.find(address_of(object))) {
    Call wait;
    wait.action = Action::sync_event;
    wait.name = wait_for_host_function;
    wait.site = runtime().site();
    wait.event = events.extract(entry).mapped();
    runtime().submit(std::move(wait));
  }
  signals().any = !events.empty();
}

void publish_host_function_signals(const Call& host_function) {
  const std::vector<Address> used = std::exchange(signals().used_by_running_function, {});
  if (used.empty()) return;
  Call record;
  record.action = Action::record_event;
  record.name = host_function.name;
  record.site = host_function.site;
  record.stream = host_function.stream;
  record.event = ++runtime().last_id;
  for (const Address object : std::set(used.begin(), used.end())) {
    signals().events.emplace(object, record.event);
  }
  signals().any = true;
  runtime().submit(std::move(record));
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
  const int error = from_libc(pthread_create, __func__)(thread, attributes, run_thread,
                                                        new ThreadStart{function, argument, state});
  if (error == 0) {
    ++rt.running_threads;
    signals().threads[*thread] = state;
  }
  return error;
}

int pthread_join(pthread_t thread, void** result) {
  const HostThread* joined = nullptr;
  {
    const InsideRuntime inside;
    runtime().record_host_code();
    if (const auto entry = signals().threads.extract(thread)) joined = entry.mapped();
  }
  const int error = from_libc(pthread_join, __func__)(thread, result);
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

#define SYNCHRONIZING(function, Object)       \
  int __wrap_##function(Object* object) {     \
    note_synchronization(object);             \
    return function(object);                  \
  }
SYNCHRONIZING(pthread_mutex_lock, pthread_mutex_t)
SYNCHRONIZING(pthread_mutex_unlock, pthread_mutex_t)
SYNCHRONIZING(pthread_barrier_wait, pthread_barrier_t)
SYNCHRONIZING(sem_post, sem_t)
SYNCHRONIZING(sem_wait, sem_t)

}  // extern "C"
