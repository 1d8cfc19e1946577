#include "sim/thread_delays.h"

#include <unistd.h>

#include <utility>

#include "sim/runtime.h"

namespace course::sim {
namespace {

/// One thread is delayed at a time, because delays of two would cancel each other.
struct Delays {
  bool is_delaying = false;
  int total = 0;
  int latest_thread = -1;
  int in_a_row = 0;  ///< Of the latest thread. After a few, another one must have its turn.
} delays;

thread_local bool has_handed_over = false;

bool begin_delay() {
  constexpr int most_in_a_run = 64;
  constexpr int most_in_a_row = 8;
  const InsideRuntime inside;
  const Runtime& rt = runtime();
  if (rt.whole_program || rt.conditions.hollow || rt.running_threads == 1) return false;
  const int in_a_row = delays.latest_thread == this_thread().id ? delays.in_a_row : 0;
  if (delays.is_delaying || delays.total == most_in_a_run || in_a_row == most_in_a_row)
    return false;
  delays = {true, delays.total + 1, this_thread().id, in_a_row + 1};
  return true;
}

CallId calls_so_far() {
  const InsideRuntime inside;
  return runtime().call_count();
}

void wait_while_others_make_calls() {
  constexpr useconds_t quiet_us = 1000;
  constexpr int most_waits = 10;
  CallId calls = no_call;
  for (int waits = 0; waits < most_waits && calls != calls_so_far(); ++waits) {
    calls = calls_so_far();
    usleep(quiet_us);
  }
}

}  // namespace

void note_hand_over() { has_handed_over = true; }

void delay_after_hand_over() {
  if (here.context != Context::host || !std::exchange(has_handed_over, false) || !begin_delay())
    return;
  wait_while_others_make_calls();
  const InsideRuntime inside;
  delays.is_delaying = false;
}

void reset_thread_delays() { delays = {}; }

}  // namespace course::sim
