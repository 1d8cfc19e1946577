#include "analysis/timers.h"

#include <map>
#include <set>
#include <utility>

#include "analysis/ordering.h"
#include "findings/kinds.h"

namespace course {
namespace {

bool reads_host_clock(const Call& call) {
  return call.action == Action::read_clock && call.event == 0;
}

/// Whether the reading starts a timer for CPU work that runs beside the GPU's.
bool starts_cpu_timer(const Trace& trace, CallId id) {
  constexpr double real_work_us = 20;
  double work_us = 0;
  for (CallId next = id + 1; next < std::ssize(trace); ++next) {
    const Call& call = trace[next];
    if (call.action != Action::host_code && call.action != Action::given_work) {
      return reads_host_clock(call) && work_us + call.work_us > real_work_us;
    }
    work_us += call.work_us;
  }
  return false;
}

}  // namespace

Findings find_early_timers(const Trace& trace, const Symbols& symbols) {
  struct Timer {
    CallId started = no_call;
    CallId last_to_end = no_call;
    bool follows_a_stop = false;  ///< `started` ended a timing that waited for its work.
    bool has_only_memsets = true;
  };
  Findings findings;
  std::map<int, Timer> timers;  // By host thread.
  std::set<SiteId> known_starts;
  for (CallId id = 0; id < std::ssize(trace); ++id) {
    const Call& call = trace[id];
    Timer& timer = timers[call.thread];
    if (is_operation(call) &&
        (timer.last_to_end == no_call || call.times.end > trace[timer.last_to_end].times.end)) {
      timer.last_to_end = id;
    }
    if (is_operation(call) && call.action != Action::memset) timer.has_only_memsets = false;
    if (!reads_host_clock(call)) continue;
    const Timer stopped = std::exchange(timer, {id, no_call});
    if (stopped.started == no_call || stopped.last_to_end == no_call) continue;

    const Call& work = trace[stopped.last_to_end];
    const double timed = call.times.called - trace[stopped.started].times.called;
    const double missed = work.times.end - call.times.called;
    // The tail of a blocking pageable upload is too small a mistake to mention.
    const bool held_host = work.action == Action::copy && !work.async && work.pageable;
    if (missed < 0.1 * timed || held_host) {
      timer.follows_a_stop = true;
      known_starts.insert(trace[stopped.started].site);
      continue;
    }
    // Between one timing and the next, a program may queue work that it does not mean to time.
    const bool starts_next_timing =
        stopped.follows_a_stop &&
        (stopped.has_only_memsets ||
         (known_starts.contains(call.site) && call.site != trace[stopped.started].site));
    if (starts_next_timing || starts_cpu_timer(trace, id)) continue;
    if (symbols.location(call.site).line == 0) continue;
    Finding finding = finding_of(
        work.stream.id == 0 ? kinds::timer_stops_before_default_stream : kinds::timer_stops_early,
        {{"work", the_operation(work, symbols, work.site)}},
        locations_of(symbols, {call.site, work.site}));
    finding.calls = {stopped.last_to_end, id};
    add_once(findings, std::move(finding));
  }
  return findings;
}

}  // namespace course
