#pragma once

#include <stdexcept>

namespace course {

/// The user asked for something that cannot be done as asked. Exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The machine lacks something, or refused it. Exit code 3.
struct MachineError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace course
