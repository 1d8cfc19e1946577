#include "sim/thread_delays.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "sim/runtime.h"
#include "sim/thread_waits.h"

namespace course::sim {
namespace {

/// One thread is delayed at a time, because delays of two would cancel each other.
struct Delays {
  int total = 0;
  int latest_thread = -1;
  int in_a_row = 0;    ///< Of the latest thread. After a few, another one must have its turn.
  CallId ends_at = 0;  ///< The latest delay is over when the run has this many calls.
} delays;

/// Spent on turns in this run. A thread that is blocked in a way that sim cannot see never catches
/// up.
std::chrono::steady_clock::duration time_of_turns;

thread_local bool has_handed_over = false;

/// Returns the count of calls at which the delay is over, or 0 if the thread need not wait.
CallId begin_delay() {
  constexpr int most_in_a_run = 64;
  constexpr int most_in_a_row = 8;
  constexpr CallId calls_of_others = 100;
  const InsideRuntime inside;
  const Runtime& rt = runtime();
  if (rt.whole_program || rt.conditions.hollow || rt.running_threads == 1) return 0;
  const int in_a_row = delays.latest_thread == this_thread().id ? delays.in_a_row : 0;
  if (rt.call_count() < delays.ends_at || delays.total == most_in_a_run ||
      in_a_row == most_in_a_row)
    return 0;
  delays = {delays.total + 1, this_thread().id, in_a_row + 1, rt.call_count() + calls_of_others};
  return delays.ends_at;
}

CallId calls_so_far() {
  const InsideRuntime inside;
  return runtime().call_count();
}

bool should_let_others_catch_up(std::chrono::steady_clock::duration latest_turn) {
  constexpr std::chrono::seconds most_in_a_run(1);
  const InsideRuntime inside;
  time_of_turns += latest_turn;
  if (!runtime().conditions.hollow || time_of_turns > most_in_a_run) return false;
  return std::ranges::any_of(runtime().host_threads, [](const HostThread* other) {
    return other->time_us + other->unrecorded_us < this_thread().time_us && !is_waiting(*other);
  });
}

}  // namespace

void note_hand_over() { has_handed_over = true; }

void delay_after_hand_over() {
  constexpr useconds_t quiet_us = 1000;
  if (here.context != Context::host || !std::exchange(has_handed_over, false)) return;
  const CallId end = begin_delay();
  if (end == 0) return;
  // The delay also ends when the others make no more calls, for they may be waiting for this one.
  for (CallId before = no_call, now = calls_so_far(); now != before && now < end;
       before = std::exchange(now, calls_so_far()))
    usleep(quiet_us);
  const InsideRuntime inside;
  if (delays.ends_at == end) delays.ends_at = 0;
}

void give_others_a_turn(double waited_us) {
  constexpr double long_wait_us = 50;
  constexpr useconds_t turn_us = 100;
  if (waited_us <= long_wait_us && !should_let_others_catch_up({})) return;
  std::chrono::steady_clock::time_point start;
  do {
    start = std::chrono::steady_clock::now();
    usleep(turn_us);
  } while (should_let_others_catch_up(std::chrono::steady_clock::now() - start));
}

void reset_thread_delays() {
  delays = {};
  time_of_turns = {};
}

}  // namespace course::sim
