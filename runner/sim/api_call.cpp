#include "sim/api_call.h"

#include <cstring>
#include <utility>

#include "harness/environment.h"
#include "sim/blocked_host_function.h"
#include "sim/kernel_memory.h"
#include "sim/thread_delays.h"
#include "sim/threads.h"
#include "support/text.h"

extern "C" void* __libc_stack_end;

namespace course::sim {
namespace {

/// The live allocation that a global or a local variable of the main thread at `address` points to.
const Allocation* allocation_named_at(Address address) {
  const Extent stack{address_of(__builtin_frame_address(0)), address_of(__libc_stack_end)};
  const bool is_variable =
      image().variables.contains(address) || (::gettid() == ::getpid() && stack.contains(address));
  if (!is_variable || address % alignof(void*) != 0) return nullptr;
  Address value = 0;
  std::memcpy(&value, pointer_to(address), sizeof value);
  const Allocation* found = runtime().memory.find(value);
  return found != nullptr && !found->freed && found->extent.contains(value) ? found : nullptr;
}

}  // namespace

SiteId ApiCall::site() {
  if (site_ == 0) site_ = rt.site();
  return site_;
}

Call ApiCall::call(Action action) {
  Call call;
  call.action = action;
  if (name_ != nullptr) call.name = name_;
  call.site = site();
  return call;
}

Call ApiCall::call(Action action, cudaStream_t in) {
  Call queued = call(action);
  queued.stream = stream(in);
  return queued;
}

void ApiCall::decline(cudaError_t error) {
  if (error != cudaErrorNotReady) rt.last_error_reported = false;
  throw Refusal{error};
}

void ApiCall::require_pinning() {
  if (!rt.conditions.refuse_pinning) return;
  rt.refused_pinning = call(Action::allocate);
  decline(cudaErrorMemoryAllocation);
}

Fault ApiCall::failure(cudaError_t error, const Kind& kind, NamedTexts arguments) {
  arguments.push_back({"call", name_ != nullptr ? Text(name_) : Text(kinds::the_launch)});
  Fault fault = fault_of(kind, arguments, {site()});
  fault.message =
      two_lines(fault.message,
                {kinds::call_returns,
                 {{"error", cudaGetErrorName(error)}, {"description", cudaGetErrorString(error)}}});
  return fault;
}

void ApiCall::report_and_refuse(cudaError_t error, const Fault& fault) {
  rt.report(fault);
  rt.last_error_reported = true;
  throw Refusal{error};
}

void ApiCall::fail(cudaError_t error, const Kind& kind, NamedTexts arguments,
                   const Allocation* buffer) {
  Fault fault = failure(error, kind, std::move(arguments));
  if (buffer != nullptr) {
    fault.buffer = buffer->id;
    if (buffer->freed) fault.sites.push_back(buffer->freed_at);
  }
  report_and_refuse(error, fault);
}

void ApiCall::fail_for_pointer(const void* pointer, const Kind& kind, NamedTexts arguments) {
  if (const Allocation* meant = allocation_named_at(address_of(pointer)))
    fail(cudaErrorInvalidValue, kinds::address_of_pointer, {}, meant);
  fail(cudaErrorInvalidValue, kind, std::move(arguments));
}

void ApiCall::fail_for_handle(const Kind& kind, const void* handle) {
  Fault fault = failure(cudaErrorInvalidResourceHandle, kind);
  fault.handle = address_of(handle);
  report_and_refuse(cudaErrorInvalidResourceHandle, fault);
}

int ApiCall::new_id() {
  if (rt.last_id >= object_limit)
    rt.stop(fault_of(kinds::too_many_objects, {{"count", with_commas(object_limit)}}, {site()}),
            call_limit_status);
  return ++rt.last_id;
}

Stream ApiCall::stream(cudaStream_t handle) {
  static const bool per_thread = !harness::variable(harness::per_thread_stream_variable).empty();
  if (handle == cudaStreamPerThread || (handle == nullptr && per_thread)) {
    std::optional<Stream>& own = this_thread().default_stream;
    if (!own) own = Stream{++rt.last_id};
    return *own;
  }
  if (handle == nullptr || handle == cudaStreamLegacy) return {};
  const auto found = rt.streams.find(handle);
  if (found == rt.streams.end()) fail_for_handle(kinds::unknown_stream, handle);
  return found->second.stream;
}

Event& ApiCall::event(cudaEvent_t handle) {
  const auto found = rt.events.find(handle);
  if (found == rt.events.end()) fail_for_handle(kinds::unknown_event, handle);
  return found->second;
}

cudaError_t enter(ApiCall& api, Needs needs, void (*run)(ApiCall&, const void*), const void* body) {
  cudaError_t error = cudaSuccess;
  double waited_us = 0;
  before_host_work();
  {
    const InsideRuntime inside;
    if (inside.outer() == Context::host) wait_for_blocked_host_function();
    HostThread& thread = this_thread();
    waited_us -= thread.time_us;
    const auto check_device = [&] {
      if (needs == Needs::working_device && api.rt.sticky_error != cudaSuccess) {
        api.rt.last_error_reported = true;
        throw Refusal{api.rt.sticky_error};
      }
    };
    try {
      if (inside.outer() == Context::kernel) stop_as_unsupported(kinds::call_in_kernel);
      if (inside.outer() == Context::host_function) {
        api.fail(cudaErrorNotPermitted, kinds::call_in_host_function);
      }
      check_device();
      run(api, body);
      check_device();
    } catch (const Refusal& refusal) {
      error = refusal.error;
      if (error != cudaErrorNotReady) thread.last_error = error;
    }
    waited_us += thread.time_us;
  }
  if (api.rt.running_threads > 1) give_others_a_turn(waited_us);
  return error;
}

void stop_as_unsupported(Template feature) {
  const InsideRuntime inside;
  if (inside.outer() == Context::kernel) report_observations();
  runtime().stop(fault_of(kinds::sim_lacks, {{"feature", feature}}, {runtime().site()}));
}

}  // namespace course::sim

using namespace course::sim;

cudaError_t cudaGetLastError() { return std::exchange(this_thread().last_error, cudaSuccess); }

cudaError_t cudaPeekAtLastError() { return this_thread().last_error; }

const char* cudaGetErrorName(cudaError_t error) {
#define NAME_CASE(name, code, text) \
  case name: return #name;
  switch (error) { COURSE_SIM_ERRORS(NAME_CASE) }
#undef NAME_CASE
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define TEXT_CASE(name, code, text) \
  case name: return text;
  switch (error) { COURSE_SIM_ERRORS(TEXT_CASE) }
#undef TEXT_CASE
  return "unrecognized error code";
}
