// Ending long work early, after Ctrl-C or when its result is no longer wanted.
#pragma once

namespace course {

struct Interrupted {
  int signal;
};

/// Makes Ctrl-C and SIGTERM unwind the stack, so that scratch folders are removed.
void unwind_on_interrupt();

/// Every loop that can run for long calls this.
void throw_if_interrupted();

/// While one exists, work ends in every thread as it would after Ctrl-C.
struct Cancellation {
  Cancellation();
  Cancellation(const Cancellation&) = delete;
  Cancellation& operator=(const Cancellation&) = delete;
  ~Cancellation();
};

}  // namespace course
