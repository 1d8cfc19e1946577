// CUDA's ordering rules, in one place. Race detection and the timing model both read them.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "trace/trace.h"

namespace course {

/// How long a call keeps the host thread that made it.
enum class Hold { none, until_ready, until_done };

/// Whether CUDA's documentation promises something, or hardware merely does it.
enum class Promise { guaranteed, observed };

/// What one call waits for.
struct Step {
  std::vector<CallId> after;  ///< It starts when these have ended.
  bool in_stream = false;     ///< It is a member of its stream, and not only the host's business.
  Hold hold = Hold::none;
  Promise promise = Promise::guaranteed;  ///< Of the hold.
};

/// Takes the calls of a trace one by one, in order.
class Ordering {
 public:
  Step add(CallId id, const Call& call);

  /// What a query of the stream would wait for.
  std::vector<CallId> ends_of(const Stream& stream) const;

  /// What the next operation in the stream would wait for.
  std::vector<CallId> ahead_in(const Stream& stream) const;

  /// The latest record of the event, or no_call.
  CallId record_of(int event) const;

 private:
  CallId last_in(int stream) const;
  void enqueue(CallId id, const Stream& stream, Step& step);
  void join_device(CallId id, Step& step);

  std::map<int, CallId> last_in_stream_;
  std::map<int, CallId> records_;
  std::set<int> blocking_since_default_;  ///< Blocking streams used since the default one was.
  std::set<int> used_since_join_;
  CallId last_join_ = no_call;
};

/// The Step of every call.
std::vector<Step> order(const Trace& trace);

/// Whether the call is queued in a stream.
bool is_queued(const Call& call);

/// Whether the program has made one stream wait for an event.
bool uses_stream_events(const Trace& trace);

/// Whether the call is a copy, a memset or a kernel: what a timeline shows.
bool is_operation(const Call& call);

/// A prefetch changes no value, so it needs no order. Its access says which work it is meant for.
bool is_prefetch(const Call& call);

/// Whether the access is the pageable source of an upload, which the driver copies aside during the
/// call.
bool is_staged_source(const Call& call, const Access& access);

/// Whether the access can happen before an earlier host function of its own stream has run.
bool overtakes(const Call& call, const Access& access, const Call& earlier);

/// Whether the call waits for everything on the device, by promise or in practice.
bool waits_for_device(const Call& call);

}  // namespace course
