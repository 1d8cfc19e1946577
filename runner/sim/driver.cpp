#include "harness/driver.h"

#include "harness/environment.h"
#include "sim/thread_delays.h"
#include "sim/threads.h"
#include "sim/watcher.h"

namespace course::driver {

using sim::InsideRuntime;
using sim::runtime;

std::uint64_t seed() { return harness::seed(); }

bool simulated() { return true; }

void begin_run(const char* name, const Conditions& conditions) {
  const InsideRuntime inside;
  runtime().begin_run(name);
  runtime().conditions = conditions;
  sim::reset_thread_delays();
}

void end_run() {
  const InsideRuntime inside;
  sim::Runtime& rt = runtime();
  rt.end_run();
  rt.conditions = {};
  rt.refused_pinning.reset();
  rt.frees_failed = rt.frees_failed || rt.sticky_error != cudaSuccess;
  // Whatever went wrong is on record; the next run starts clean.
  rt.sticky_error = rt.unnoticed_error = sim::this_thread().last_error = cudaSuccess;
}

void note(const char* name, double value) {
  const InsideRuntime inside;
  runtime().writer.add_value(name, value);
}

void save(const char* name, const void* data, std::size_t bytes) {
  const InsideRuntime inside;
  runtime().writer.add_output(name, data, bytes);
}

void name_buffer(const void* pointer, const char* name) {
  const InsideRuntime inside;
  if (const sim::Allocation* allocation = runtime().memory.find(sim::address_of(pointer))) {
    runtime().writer.rename(allocation->id, name);
  }
}

void host_reads(const void* data, std::size_t bytes) {
  sim::before_host_work();
  sim::watch(sim::address_of(__builtin_return_address(0)), Mode::read, data, bytes);
}

void host_writes(const void* data, std::size_t bytes) {
  sim::before_host_work();
  sim::watch(sim::address_of(__builtin_return_address(0)), Mode::write, data, bytes);
}

void work_on_cpu(double microseconds) {
  sim::before_host_work();
  const InsideRuntime inside;
  if (inside.outer() == sim::Context::host_function) {
    sim::this_thread().unrecorded_us += microseconds;
    return;
  }
  Call call;
  call.action = Action::given_work;
  call.name = "CPU work";
  call.site = runtime().site();
  call.work_us = microseconds;
  runtime().submit(std::move(call));
}

void finish() { runtime().driver_finished = true; }

}  // namespace course::driver
