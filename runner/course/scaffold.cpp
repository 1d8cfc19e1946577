#include "course/scaffold.h"

#include <fmt/format.h>

#include "course/lesson_files.h"
#include "support/installation.h"
#include "support/text.h"

namespace course {
namespace {

/// So that `./course`, as the lessons write it, works here as it does in a checkout.
std::string course_script() {
  return fmt::format(
      "#!/bin/sh\n# Starts the runner that made this workspace, or else the one on the PATH.\n"
      "runner={}\n[ -x \"$runner\" ] || runner=runner\nCOURSE_COMMAND=$0 exec \"$runner\" \"$@\"\n",
      shell_quoted(runner_path()));
}

/// Copies, so that the workspace can move to another machine or into a container.
void copy_editor_headers(const Course& course, const fs::path& into) {
  const fs::path sim = share_dir() / "runner/sim/include";
  for (const auto& entry : fs::recursive_directory_iterator(sim)) {
    if (entry.is_regular_file())
      write_file(into / entry.path().lexically_relative(sim), read_file(entry));
  }
  write_file(into / "editor.cuh", read_file(share_dir() / "exercises/include/editor.cuh"));
  for (const Lesson& lesson : course.lessons) {
    if (lesson.mistake) continue;
    for (const fs::path& header : given_headers(lesson))
      write_file(into / header.filename(), read_file(header));
  }
}

}  // namespace

std::vector<fs::path> scaffold(const Workspace& workspace) {
  const fs::path& root = workspace.root();
  std::vector<fs::path> added;
  workspace.remember_course();
  for (const Lesson& lesson : workspace.course().lessons) {
    if (workspace.provide(lesson)) added.push_back(workspace.file(lesson));
  }
  if (write_new_file(root / "course", course_script())) {
    make_executable(root / "course");
    added.push_back(root / "course");
  }
  if (fs::exists(root / "exercises/include/editor.cuh")) return added;  // A checkout has the rest.

  copy_editor_headers(workspace.course(), root / ".course/include");
  const std::string flags =
      replace_all(read_file(share_dir() / "exercises/compile_flags.txt"),
                  "-Iinclude\n-I../runner/sim/include\n", "-I../.course/include\n");
  if (write_new_file(root / "exercises/compile_flags.txt", flags))
    added.push_back(root / "exercises/compile_flags.txt");
  return added;
}

}  // namespace course
