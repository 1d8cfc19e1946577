#include "grading/judging_tools.h"

#include <set>

#include "course/lesson_files.h"
#include "support/installation.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/host_compiler.h"
#include "toolchain/toolkit.h"

namespace course::grading {
namespace {

/// Covers the names and contents of the files below a folder, but not their dates or its own path.
/// It leaves out hidden files and backups.
std::string folder_fingerprint(const fs::path& folder) {
  std::set<std::string> files;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (!entry.is_regular_file() || name.starts_with('.') || contains(name, ".backup")) continue;
    files.insert(entry.path().lexically_relative(folder).string() + ' ' +
                 fingerprint(read_file(entry)));
  }
  return fingerprint(join({files.begin(), files.end()}, "\n"));
}

/// The version is asked for each time, because a wrapper stays the same when its compiler changes.
std::string compiler_stamp(const fs::path& compiler) {
  return stamp_of(compiler) + run_process(compiler_command({compiler, "--version"})).out;
}

}  // namespace

std::string course_fingerprint(const Lesson& lesson) {
  return fingerprint(lesson_fingerprint(lesson) + folder_fingerprint(share_dir() / "runner"));
}

std::string tools_fingerprint() {
  std::string parts = fingerprint(read_file(runner_path())) +
                      fingerprint_of_file(library_dir() / "libcourse_sim.so") +
                      compiler_stamp(host_compiler().path);
  // nvcc matters on sim too, where it tells a mistake from code that only sim cannot compile.
  if (const std::optional<Toolkit> toolkit = find_toolkit()) {
    parts += compiler_stamp(toolkit->nvcc);
    if (const auto its_compiler = find_program(environment("NVCC_CCBIN").value_or("gcc")))
      parts += compiler_stamp(*its_compiler);
    for (const char* flags : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
      parts += environment(flags).value_or("") + '\n';
  }
  return fingerprint(parts);
}

}  // namespace course::grading
