// Streams, events and host functions.
#include <algorithm>
#include <utility>

#include "sim/capture.h"
#include "sim/events.h"
#include "sim/host_function.h"

using namespace course;
using namespace course::sim;

namespace {

constexpr double query_us = 1;

Call event_call(ApiCall& api, Action action, cudaEvent_t event, cudaStream_t stream = nullptr) {
  Call call = api.call(action, stream);
  call.event = api.event(event).id;
  return call;
}

Call wait_for(ApiCall& api, cudaStream_t stream) {
  forbid_in_capture(api, api.stream(stream));
  forbid_in_strict_capture(api);
  return api.call(Action::sync_stream, stream);
}

Call wait_for(ApiCall& api, cudaEvent_t event) {
  forbid_captured_event(api, api.event(event), true);
  forbid_in_strict_capture(api);
  return event_call(api, Action::sync_event, event);
}

cudaError_t record(const char* name, cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return api_function(name, [&](ApiCall& api) {
    if (capture_record(api, api.event(event), api.stream(stream), flags == cudaEventRecordExternal))
      return;
    issue(api, describe_record(api, event, stream));
  });
}

/// A query that succeeds is a wait like any other. Time spent on failed ones is part of that wait,
/// and not work that the host would do anyway.
void query(ApiCall& api, const std::vector<CallId>& awaited, Call wait) {
  thread_local double polling_us = 0;
  HostThread& thread = this_thread();
  if (thread.idle_calls == 0) polling_us = 0;
  const bool has_ended = api.rt.ended(awaited);
  if (!has_ended || api.rt.withholds_answer(awaited)) {
    thread.was_denied_an_answer |= has_ended;
    polling_us -= thread.unrecorded_us;
    api.rt.idle(query_us);
    polling_us += thread.unrecorded_us;
    api.decline(cudaErrorNotReady);
  }
  const double spent_polling = std::min(std::exchange(polling_us, 0), thread.unrecorded_us);
  thread.unrecorded_us -= spent_polling;
  thread.time_us += spent_polling;
  api.rt.submit(std::move(wait));
}

}  // namespace

Operation course::sim::describe_record(ApiCall& api, cudaEvent_t event, cudaStream_t stream) {
  return {event_call(api, Action::record_event, event, stream), [event](Call call) {
            Event& recorded = ApiCall(call).event(event);
            runtime().submit(std::move(call));
            recorded.recorded = true;
            forget_captured_record(recorded);
            runtime().report_lost_time(recorded);
          }};
}

Operation course::sim::describe_wait(ApiCall& api, cudaEvent_t event, cudaStream_t stream) {
  return {event_call(api, Action::wait_event, event, stream)};
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return api_function(__func__, [&](ApiCall& api) {
    api.require(flags <= cudaStreamNonBlocking, kinds::unknown_flags);
    const int id = api.new_id();
    api.result(stream) = handle_for<cudaStream_t>(id);
    api.rt.streams[*stream] = {{id, flags != cudaStreamNonBlocking,
                                std::clamp(priority, api.rt.profile.greatest_priority, 0)},
                               api.site()};
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api_function(__func__, [&](ApiCall& api) {
    api.result(flags) = api.stream(stream).blocking ? cudaStreamDefault : cudaStreamNonBlocking;
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api_function(__func__,
                      [&](ApiCall& api) { api.result(priority) = api.stream(stream).priority; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return api_function(__func__, [&](ApiCall& api) { api.result(id) = api.stream(stream).id; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    // An owner that was moved from, or never got a stream, may destroy a null one.
    if (stream == nullptr) api.decline(cudaErrorInvalidResourceHandle);
    if (api.rt.streams.erase(stream) == 0)
      api.fail_for_handle(kinds::destroys_unknown_stream, stream);
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) { api.rt.submit(wait_for(api, stream)); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    const Call wait = wait_for(api, stream);
    query(api, api.rt.ordering().ends_of(wait.stream), wait);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return api_function(__func__, [&](ApiCall& api) {
    api.require(flags <= 1, kinds::unknown_flags);
    if (capture_wait(api, api.event(event), api.stream(stream), flags == cudaEventWaitExternal))
      return;
    issue(api, describe_wait(api, event, stream));
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return api_function(__func__, [&](ApiCall& api) {
    issue(api, describe_host_function(api, stream, function, data));
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return api_function(__func__, [&](ApiCall& api) {
    api.require(callback != nullptr && flags == 0, kinds::bad_callback);
    forbid_in_capture(api, api.stream(stream));
    run_host_function(api.call(Action::host_function, stream),
                      [&] { callback(stream, api.rt.unnoticed_error, data); });
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return api_function(__func__, [&](ApiCall& api) {
    api.require(flags <= 0x7, kinds::unknown_flags);
    const int id = api.new_id();
    api.result(event) = handle_for<cudaEvent_t>(id);
    api.rt.events[*event] = {id, api.site(), (flags & cudaEventDisableTiming) == 0};
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api_function(__func__, [&](ApiCall& api) {
    if (event == nullptr) api.decline(cudaErrorInvalidResourceHandle);
    api.rt.report_lost_time(api.event(event));
    api.rt.events.erase(event);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return record(__func__, event, stream, 0);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return record(__func__, event, stream, flags);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api_function(__func__, [&](ApiCall& api) { api.rt.submit(wait_for(api, event)); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return api_function(__func__, [&](ApiCall& api) {
    const Call wait = wait_for(api, event);
    query(api, {api.rt.ordering().record_of(wait.event)}, wait);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return api_function(__func__, [&](ApiCall& api) {
    float& result = api.result(milliseconds);
    const Event& first = api.event(start);
    Event& last = api.event(stop);
    forbid_captured_event(api, first, false);
    forbid_captured_event(api, last, false);
    if (!first.recorded || !last.recorded || !first.timed || !last.timed) {
      api.fail(cudaErrorInvalidResourceHandle, kinds::event_has_no_time);
    }
    const Ordering& ordering = api.rt.ordering();
    if (!api.rt.ended({ordering.record_of(first.id), ordering.record_of(last.id)})) {
      api.rt.idle(query_us);
      if (!last.timed_too_soon)
        last.timed_too_soon = api.failure(cudaErrorNotReady, kinds::elapsed_too_soon);
      api.decline(cudaErrorNotReady);
    }
    last.timed_too_soon.reset();
    result = static_cast<float>((api.rt.time_of(last) - api.rt.time_of(first)) / 1e3);
    // Success tells the host that both have happened.
    for (cudaEvent_t event : {start, stop})
      api.rt.submit(event_call(api, Action::sync_event, event));
    api.rt.submit(event_call(api, Action::read_clock, stop));
  });
}
