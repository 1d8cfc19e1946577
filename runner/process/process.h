#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "process/sandbox.h"
#include "support/interrupt.h"

namespace course {

struct Limits {
  /// Of processor time. A process that only waits gets as long by the clock; one that is kept from
  /// running by a busy machine gets longer.
  double seconds = 120;
  size_t output_bytes = 1 << 20;
  size_t memory_bytes = size_t{8} << 30;
};

enum class Input { none, inherited };

struct Command {
  std::vector<std::string> arguments;
  std::map<std::string, std::string> environment;  ///< Added to the runner's own.
  fs::path directory;                              ///< Empty for the runner's own.
  Limits limits;
  Input input = Input::none;
  std::function<void()> while_waiting;  ///< Called many times a second.
  std::optional<Sandbox> sandbox;
  fs::path input_file = "/dev/null";  ///< Its stdin, unless that is inherited.
};

enum class Ending {
  exited,
  signalled,
  timed_out,
  flooded,
  out_of_memory,
  too_many_threads,
  too_many_files
};

struct ProcessResult {
  Ending ending = Ending::exited;
  int code = 0;  ///< The exit status, or the signal.
  std::string out;
  std::string err;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Runs the command to its end or its limits. Nothing that it started survives, even if the runner
/// itself is killed. Throws MachineError if it cannot start, and Interrupted after Ctrl-C.
ProcessResult run_process(const Command& command);

}  // namespace course
