// The host's clocks read modelled time, and sleeping moves it on. The user's code is linked with
// --wrap for each function here.
#include <sys/time.h>
#include <unistd.h>

#include <chrono>
#include <utility>

#include "sim/host_function.h"
#include "sim/include/course_sim/device_functions.h"
#include "sim/runtime.h"

using namespace course;
using namespace course::sim;
using namespace std::chrono;

namespace {

/// Modelled time since the program began.
nanoseconds read_clock() {
  constexpr double reading_us = 0.03;
  constexpr int readings_recorded_in_a_row = 8;
  const InsideRuntime inside;
  Runtime& rt = runtime();
  HostThread& thread = this_thread();
  if (inside.outer() == Context::host && thread.idle_calls < readings_recorded_in_a_row) {
    Call call;
    call.action = Action::read_clock;
    call.name = "clock";
    call.site = rt.site();
    rt.submit(std::move(call));
  }
  thread.unrecorded_us += take_host_time({});
  rt.idle(reading_us);
  const double start_us =
      inside.outer() == Context::host_function ? start_of_host_function() : thread.time_us;
  return nanoseconds(static_cast<std::int64_t>((start_us + thread.unrecorded_us) * 1e3));
}

/// A clock that starts from its real value, so that dates and deadlines make sense.
template <class Clock>
nanoseconds modelled() {
  static const nanoseconds start = Clock::now().time_since_epoch();
  return start + read_clock();
}

int sleep_for(double microseconds) {
  {
    const InsideRuntime inside;
    // With the true answer to its query, the thread would not have slept.
    if (!std::exchange(this_thread().was_denied_an_answer, false))
      this_thread().unrecorded_us += microseconds;
  }
  constexpr double longest_real_sleep_us = 1000;  // Enough for other threads to get on.
  if (runtime().running_threads > 1) {
    usleep(static_cast<useconds_t>(std::min(microseconds, longest_real_sleep_us)));
  }
  return 0;
}

}  // namespace

extern "C" {

std::int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv() {
  return modelled<steady_clock>().count();
}
std::int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv() {
  return modelled<system_clock>().count();
}

int __wrap_clock_gettime(clockid_t clock, timespec* result) {
  const auto now = clock == CLOCK_REALTIME ? modelled<system_clock>() : modelled<steady_clock>();
  *result = {duration_cast<seconds>(now).count(), (now % seconds(1)).count()};
  return 0;
}

int __wrap_timespec_get(timespec* result, int base) {
  __wrap_clock_gettime(CLOCK_REALTIME, result);
  return base;
}

int __wrap_gettimeofday(timeval* result, void*) {
  const auto now = duration_cast<microseconds>(modelled<system_clock>());
  *result = {duration_cast<seconds>(now).count(), (now % seconds(1)).count()};
  return 0;
}

clock_t __wrap_clock() {
  if (here.context == Context::kernel) return clock64();
  return duration_cast<microseconds>(read_clock()).count();
}

int __wrap_nanosleep(const timespec* length, timespec*) {
  return sleep_for(static_cast<double>(length->tv_sec) * 1e6 +
                   static_cast<double>(length->tv_nsec) / 1e3);
}
int __wrap_usleep(useconds_t length) { return sleep_for(length); }
unsigned __wrap_sleep(unsigned length) { return sleep_for(length * 1e6); }

}  // extern "C"
