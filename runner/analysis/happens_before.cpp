#include "analysis/happens_before.h"

#include <algorithm>

#include "support/interrupt.h"

namespace course {

HappensBefore::HappensBefore(const Trace& trace)
    : trace_(trace), steps_(order(trace)), last_use_(trace.size(), no_call), clocks_(trace.size()) {
  for (CallId id = 0; id < std::ssize(steps_); ++id) {
    for (const CallId earlier : steps_[id].after) last_use_[earlier] = id;
  }
}

void HappensBefore::advance_to(CallId id) {
  if (present_ != no_call) leave_present_call();
  present_ = id;
  const Step& step = steps_[id];
  for (const CallId earlier : step.after) merge_into_present(clocks_[earlier]);
  for (const CallId earlier : step.after) {
    if (last_use_[earlier] == id) Clock().swap(clocks_[earlier]);
  }
  std::erase_if(clocks_[id], [&](const auto& entry) {
    return host_waited_for(entry.second, Promise::guaranteed);
  });
  if (step.hold != Hold::none) host_learns(clocks_[id], step.promise);
}

bool HappensBefore::precedes(CallId earlier, Promise promise) const {
  if (host_waited_for(earlier, promise)) return true;
  // Outside a stream, a call's own waiting is a hold on the host, and was counted above.
  if (!steps_[present_].in_stream) return false;
  const Clock& clock = clocks_[present_];
  const int stream = trace_[earlier].stream.id;
  const auto entry = std::lower_bound(clock.begin(), clock.end(), std::pair(stream, earlier));
  return entry != clock.end() && entry->first == stream;
}

bool HappensBefore::host_waited_for(CallId earlier, Promise promise) const {
  const auto& known = host_[static_cast<size_t>(promise)];
  const auto entry = known.find(trace_[earlier].stream.id);
  return entry != known.end() && entry->second >= earlier;
}

void HappensBefore::host_learns(const Clock& clock, Promise promise) {
  for (auto level = static_cast<size_t>(promise); level < host_.size(); ++level) {
    for (const auto& [stream, call] : clock) {
      CallId& known = host_[level].try_emplace(stream, call).first->second;
      known = std::max(known, call);
    }
  }
}

void HappensBefore::leave_present_call() {
  const Step& step = steps_[present_];
  if (step.in_stream) {
    const Clock itself{{trace_[present_].stream.id, present_}};
    merge_into_present(itself);
    if (step.hold == Hold::until_done) host_learns(itself, step.promise);
  }
  if (last_use_[present_] == no_call) Clock().swap(clocks_[present_]);
}

void HappensBefore::merge_into_present(const Clock& other) {
  throw_if_interrupted();
  Clock& clock = clocks_[present_];
  Clock merged(clock.size() + other.size());
  std::merge(clock.begin(), clock.end(), other.begin(), other.end(), merged.begin());
  // Of two entries for one stream, the later call sorts last.
  const auto kept = std::unique(merged.rbegin(), merged.rend(),
                                [](const auto& a, const auto& b) { return a.first == b.first; });
  clock.assign(kept.base(), merged.end());
}

}  // namespace course
