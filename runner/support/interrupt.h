// Ending long work early, after Ctrl-C.
#pragma once

namespace course {

struct Interrupted {
  int signal;
};

/// Makes Ctrl-C and SIGTERM unwind the stack, so that scratch folders are removed.
void unwind_on_interrupt();

/// Every loop that can run for long calls this.
void throw_if_interrupted();

}  // namespace course
