#include "sim/host_flags.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace course::sim {
namespace {

/// One host function's use of one flag.
struct FlagSignal {
  size_t bytes = 0;  ///< Of `value_before`, or 0 if no load may find that value.
  std::uint64_t value_before = 0;
  int event = 0;  ///< Recorded after the function.
  int early_loads = 0;
};

using FlagSignals = std::multimap<Address, FlagSignal>;

struct HostFlags {
  std::map<Address, FlagSignal> used;  ///< By the running host function.
  FlagSignals pending;                 ///< For each flag, the oldest comes first.
  std::set<Address> read;              ///< By the running host function.
  /// For the event of each function that the host has not waited for: the flags that it read.
  std::map<int, std::set<Address>> read_before_event;
  std::atomic<bool> any_pending = false;  ///< Those of the running function count too.
  std::atomic<std::uint64_t> count = 0;   ///< Of all signals so far.
};

HostFlags& host_flags() {
  static HostFlags& instance = *new HostFlags;
  return instance;
}

std::uint64_t value_of_flag(Address object, size_t bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, pointer_to(object), bytes);
  return value;
}

CallId record_after(const FlagSignal& signal) {
  return runtime().ordering().record_of(signal.event);
}

FlagSignal* oldest_signal_on(Address object) {
  const auto [first, end] = host_flags().pending.equal_range(object);
  return first == end ? nullptr : &first->second;
}

/// Waits for the functions that used this flag, up to the one with this event. A function may have
/// acted on the flags that it read, so the host waits for their earlier functions too.
void wait_for_signals_up_to(Address object, int last_event) {
  HostFlags& state = host_flags();
  std::vector<std::pair<Address, int>> left{{object, last_event}};
  while (!left.empty()) {
    const auto [flag, last] = left.back();
    const FlagSignal* signal = oldest_signal_on(flag);
    if (signal == nullptr || signal->event > last) {
      left.pop_back();
      continue;
    }
    Call wait;
    wait.action = Action::sync_event;
    wait.name = wait_for_host_function;
    wait.site = runtime().site();
    wait.event = signal->event;
    if (const auto read = state.read_before_event.extract(wait.event)) {
      for (const Address other : read.mapped()) left.emplace_back(other, wait.event - 1);
    }
    state.pending.erase(state.pending.lower_bound(flag));
    runtime().submit(std::move(wait));
  }
  state.any_pending = !state.pending.empty() || !state.used.empty();
}

/// Whether this load counts as earlier than the host function. Queries follow the same rule.
bool loads_before(FlagSignal& signal) {
  Runtime& rt = runtime();
  const std::vector<CallId> record{record_after(signal)};
  return signal.early_loads++ < withheld_answers &&
         (!rt.ended(record) || rt.withholds_answer(record));
}

}  // namespace

void note_signal_in_host_function(Address object, FlagUse use, size_t bytes) {
  const InsideRuntime inside;
  // A null pointer and CUDA's memory are left to the watcher, which reports a wrong use of them.
  constexpr Address first_page = 4096;
  const bool is_readable = object >= first_page && runtime().memory.find(object) == nullptr;
  const size_t kept = is_readable ? bytes : 0;
  HostFlags& state = host_flags();
  if (use == FlagUse::may_read) state.read.insert(object);
  const bool is_new =
      state.used.try_emplace(object, FlagSignal{kept, kept > 0 ? value_of_flag(object, kept) : 0})
          .second;
  if (!is_new) return;
  state.any_pending = true;
  ++state.count;
}

std::uint64_t signals_so_far() { return host_flags().count; }

bool host_function_has_signalled() { return !host_flags().used.empty(); }

void publish_signals(Call record) {
  HostFlags& state = host_flags();
  if (state.used.empty()) return;
  record.action = Action::record_event;
  record.event = ++runtime().last_id;
  for (auto& entry : state.used) entry.second.event = record.event;
  state.pending.merge(state.used);
  state.read_before_event[record.event] = std::exchange(state.read, {});
  runtime().submit(std::move(record));
}

bool wait_for_signals_on(Address object) {
  bool takes_time = false;
  while (const FlagSignal* signal = oldest_signal_on(object)) {
    takes_time |= !runtime().ended({record_after(*signal)});
    wait_for_signals_up_to(object, signal->event);
  }
  return takes_time;
}

bool any_signals_pending() { return host_flags().any_pending; }

std::optional<std::uint64_t> earlier_value_of(Address object, size_t bytes) {
  if (runtime().whole_program || !any_signals_pending()) return std::nullopt;
  const InsideRuntime inside;
  while (true) {
    const auto [entry, end] = host_flags().pending.equal_range(object);
    if (entry == end || entry->second.bytes != bytes) return std::nullopt;
    FlagSignal& signal = entry->second;
    // If the value changed and came back, a thread that slept until it changes would never wake.
    const bool came_back = signal.value_before == value_of_flag(object, bytes) &&
                           std::any_of(entry, end, [&](const auto& later) {
                             return later.second.value_before != signal.value_before;
                           });
    if (!came_back && loads_before(signal)) {
      this_thread().was_denied_an_answer = true;
      return signal.value_before;
    }
    wait_for_signals_up_to(object, signal.event);
  }
}

void forget_earlier_values(Extent extent) {
  const auto forget_in = [&](auto& signals) {
    for (auto entry = signals.lower_bound(extent.begin);
         entry != signals.end() && entry->first < extent.end; ++entry)
      entry->second.bytes = 0;
  };
  forget_in(host_flags().used);
  forget_in(host_flags().pending);
}

}  // namespace course::sim
