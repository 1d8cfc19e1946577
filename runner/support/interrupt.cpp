#include "support/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace course {
namespace {

std::atomic<int> interrupting_signal = 0;

}  // namespace

void unwind_on_interrupt() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { interrupting_signal = signal; };
  action.sa_flags = SA_RESETHAND;  // A second Ctrl-C ends the runner at once.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

void throw_if_interrupted() {
  if (interrupting_signal != 0) throw Interrupted{interrupting_signal};
}

}  // namespace course
