#include "analysis/ordering.h"

#include <algorithm>

namespace course {
namespace {

/// From this size on, the driver's staging buffers cannot take a pageable upload whole.
constexpr std::uint64_t upload_seen_to_wait = 4 << 20;

void set_copy_hold(const Call& call, Step& step) {
  const bool upload = call.direction == Direction::upload;
  if (call.direction == Direction::on_host || (call.host_visible && !call.async)) {
    step.hold = Hold::until_done;
  } else if (call.direction == Direction::on_device) {
    step.hold = Hold::none;
  } else if (!call.async) {
    step.hold = upload && call.pageable ? Hold::until_ready : Hold::until_done;
  } else if (call.pageable && (!upload || call.bytes >= upload_seen_to_wait)) {
    step.hold = upload ? Hold::until_ready : Hold::until_done;
    step.promise = Promise::observed;
  }
}

}  // namespace

bool is_operation(const Call& call) {
  return call.action == Action::copy || call.action == Action::memset ||
         call.action == Action::kernel;
}

bool is_queued(const Call& call) {
  switch (call.action) {
    case Action::host_function:
    case Action::record_event:
    case Action::wait_event: return true;
    case Action::allocate:
    case Action::free: return call.async;
    default: return is_operation(call);
  }
}

bool uses_stream_events(const Trace& trace) {
  return std::ranges::any_of(
      trace, [](const Call& call) { return call.action == Action::wait_event && call.graph == 0; });
}

bool is_prefetch(const Call& call) { return call.action == Action::copy && call.managed; }

bool is_staged_source(const Call& call, const Access& access) {
  return call.direction == Direction::upload && call.pageable && call.graph == 0 &&
         access.mode == Mode::read;
}

bool overtakes(const Call& call, const Access& access, const Call& earlier) {
  return call.async && is_staged_source(call, access) && earlier.action == Action::host_function;
}

bool waits_for_device(const Call& call) {
  // A cudaFree of stream-ordered memory is recorded without a size: it never waits.
  return call.action == Action::sync_device ||
         (call.action == Action::free && !call.async && call.bytes > 0);
}

Step Ordering::add(CallId id, const Call& call) {
  Step step;
  if (is_queued(call)) enqueue(id, call.stream, step);
  if (waits_for_device(call)) {
    join_device(id, step);
    step.hold = Hold::until_done;
    if (call.action == Action::free) step.promise = Promise::observed;
  }
  switch (call.action) {
    case Action::copy: set_copy_hold(call, step); break;
    case Action::memset:
      if (!call.async && (call.host_visible || call.managed)) step.hold = Hold::until_done;
      // CUDA promises that wait for pinned memory only.
      if (call.managed) step.promise = Promise::observed;
      break;
    case Action::record_event: records_[call.event] = id; break;
    case Action::wait_event: step.after.push_back(record_of(call.event)); break;
    case Action::sync_event:
      step.after.push_back(record_of(call.event));
      step.hold = Hold::until_done;
      break;
    case Action::sync_stream:
      step.after = ends_of(call.stream);
      step.hold = Hold::until_done;
      break;
    default: break;
  }
  // The launch of a graph returns at once, whatever its nodes are.
  if (call.graph != 0) step.hold = Hold::none;
  step.after.insert(step.after.end(), call.after.begin(), call.after.end());
  std::erase(step.after, no_call);
  return step;
}

std::vector<CallId> Ordering::ends_of(const Stream& stream) const {
  std::vector<CallId> ends{last_in(stream.id)};
  if (stream.id == 0) {
    for (const int other : blocking_since_default_) ends.push_back(last_in(other));
  }
  std::erase(ends, no_call);
  return ends;
}

std::vector<CallId> Ordering::ahead_in(const Stream& stream) const {
  std::vector<CallId> ahead = ends_of(stream);
  const bool follows_default =
      stream.id != 0 && stream.blocking && !blocking_since_default_.contains(stream.id);
  if (follows_default && last_in(0) != no_call) ahead.push_back(last_in(0));
  return ahead;
}

CallId Ordering::record_of(int event) const {
  const auto found = records_.find(event);
  return found == records_.end() ? no_call : found->second;
}

CallId Ordering::last_in(int stream) const {
  const auto found = last_in_stream_.find(stream);
  return found == last_in_stream_.end() ? no_call : found->second;
}

void Ordering::enqueue(CallId id, const Stream& stream, Step& step) {
  step.in_stream = true;
  step.after = ahead_in(stream);
  if (stream.id == 0) {
    blocking_since_default_.clear();
  } else if (stream.blocking) {
    blocking_since_default_.insert(stream.id);
  }
  last_in_stream_[stream.id] = id;
  used_since_join_.insert(stream.id);
}

void Ordering::join_device(CallId id, Step& step) {
  step.after.push_back(last_join_);
  for (const int stream : used_since_join_) step.after.push_back(last_in(stream));
  used_since_join_.clear();
  last_join_ = id;
}

std::vector<Step> order(const Trace& trace) {
  Ordering ordering;
  std::vector<Step> steps;
  steps.reserve(trace.size());
  for (const Call& call : trace)
    steps.push_back(ordering.add(static_cast<CallId>(steps.size()), call));
  return steps;
}

}  // namespace course
