#include "toolchain/machine_faults.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "findings/kinds.h"
#include "support/error.h"
#include "support/text.h"

namespace course {
namespace {

/// More than any tool writes for one file.
constexpr size_t room_for_a_build = 16 << 20;

/// What g++, clang, nvcc and the linkers print when a step of theirs could not do its work.
std::vector<std::string> signs_of_machine_fault(const Program& program) {
  std::vector<std::string> signs{"No space left on device",
                                 "Disk quota exceeded",
                                 "Input/output error",
                                 "Read-only file system",
                                 "Too many open files",
                                 "Stale file handle",
                                 "Resource temporarily unavailable",
                                 "Killed",
                                 "Terminated",
                                 "terminated with signal 9",
                                 "terminated with signal 15",
                                 "died due to signal",
                                 "cannot execute",
                                 "unable to execute command"};
  // In a sandbox these come from its limits, which only the code can have exceeded.
  if (!program.sandbox) {
    signs.insert(signs.end(),
                 {"Cannot allocate memory", "out of memory", "memory exhausted", "File too large",
                  "terminated program", "terminated with signal", "internal compiler error"});
  }
  // A compiler also quotes the source and its name.
  std::erase_if(signs, [&](const std::string& sign) {
    return std::any_of(program.sources.begin(), program.sources.end(), [&](const Source& source) {
      return contains(source.text, sign) || contains(source.name, sign);
    });
  });
  return signs;
}

bool blames_no_line(const Build& build) {
  return !build.findings.empty() && build.findings[0].id == ids::compile_error &&
         build.findings[0].locations.empty() &&
         !is_of_kind(build.findings[0], kinds::compiler_stopped);
}

}  // namespace

void throw_if_machine_failed(const std::string& tool, const ProcessResult& result,
                             const fs::path& folder, const Program& program) {
  if (result.succeeded()) return;
  const std::string name = fs::path(tool).filename();
  if (result.ending == Ending::signalled)
    throw MachineError(fmt::format("{} was stopped by a signal: {}", name, strsignal(result.code)));
  if (result.ending != Ending::exited) return;

  const std::vector<std::string> signs = signs_of_machine_fault(program);
  for (const std::string& line : split(result.err + result.out, '\n')) {
    const auto is_in_line = [&](const std::string& sign) { return contains(line, sign); };
    if (std::any_of(signs.begin(), signs.end(), is_in_line)) {
      throw MachineError(fmt::format("{} could not do its work in {}: {}", name, folder.string(),
                                     trim(line.substr(0, 500))));
    }
  }
  require_room(folder, room_for_a_build);
}

Build build_on_proven_machine(const Program& program,
                              const std::function<Build(const Program&)>& build) {
  Build first = build(program);
  if (!blames_no_line(first)) return first;

  Program control;
  control.sources = {{program.sources.front().path, "control.cu",
                      "int main() { return cudaDeviceSynchronize(); }\n"}};
  control.sandbox = program.sandbox;
  if (const Build proof = build(control); !proof.findings.empty()) {
    throw MachineError("the compiler cannot build even a one-line program: " +
                       proof.findings[0].message.english());
  }
  return build(program);
}

}  // namespace course
