#pragma once

#include <stdexcept>
#include <string>

namespace course {

/// The user asked for something that cannot be done as asked. Exit code 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The machine lacks something, or refused it. Exit code 3.
struct MachineError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file of the course has a mistake of its author's. Exit code 3.
struct CourseError : MachineError {
  CourseError(const std::string& file, int line, const std::string& cause)
      : MachineError(file + ':' + std::to_string(line) + ": " + cause),
        file(file),
        line(line),
        cause(cause) {}

  std::string file;
  int line;
  std::string cause;
};

}  // namespace course
