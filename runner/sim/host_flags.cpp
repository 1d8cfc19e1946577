#include "sim/host_flags.h"

#include <utility>

namespace course::sim {
namespace {

struct HostFlags {
  std::set<Address> used;              ///< By the running host function.
  std::multimap<Address, int> events;  ///< Recorded after the functions that used each flag.
  std::atomic<bool> any_events = false;
};

HostFlags& host_flags() {
  static HostFlags& instance = *new HostFlags;
  return instance;
}

}  // namespace

void note_signal_in_host_function(Address object) {
  const InsideRuntime inside;
  host_flags().used.insert(object);
}

bool host_function_has_signalled() { return !host_flags().used.empty(); }

void publish_signals(Call record) {
  HostFlags& state = host_flags();
  if (state.used.empty()) return;
  record.action = Action::record_event;
  record.event = ++runtime().last_id;
  for (const Address object : std::exchange(state.used, {}))
    state.events.emplace(object, record.event);
  state.any_events = true;
  runtime().submit(std::move(record));
}

void wait_for_signals_on(Address object) {
  auto& events = host_flags().events;
  for (auto entry = events.find(object); entry != events.end(); entry = events.find(object)) {
    Call wait;
    wait.action = Action::sync_event;
    wait.name = wait_for_host_function;
    wait.site = runtime().site();
    wait.event = events.extract(entry).mapped();
    runtime().submit(std::move(wait));
  }
  host_flags().any_events = !events.empty();
}

bool any_signals_pending() { return host_flags().any_events; }

}  // namespace course::sim
