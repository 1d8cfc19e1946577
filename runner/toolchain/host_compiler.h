#pragma once

#include "process/process.h"

namespace course {

enum class CompilerFamily { gcc, clang };

struct HostCompiler {
  fs::path path;
  CompilerFamily family;
  int major;
  std::string description;  ///< The first line of its --version.
  std::string stamp;        ///< Changes when it is replaced.

  bool is_recent_enough() const { return major >= (family == CompilerFamily::gcc ? 11 : 14); }
};

/// $CXX, or else the first of g++, clang++ and c++ that is recent enough. Throws MachineError.
const HostCompiler& host_compiler();

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// With messages in plain English, which is what compile_errors reads.
Command compiler_command(Arguments arguments, const fs::path& directory = {});

/// What the compiler prints for an option such as --version. Nothing if it does not know the
/// option. Throws MachineError if it is killed.
std::string ask_compiler(const fs::path& compiler, const char* option);

/// For the course's own sources, where a failure is the machine's: throws MachineError.
void compile_or_throw(Arguments arguments, const fs::path& directory = {});

}  // namespace course
