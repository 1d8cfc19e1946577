#include "course/workspace.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.h"
#include "support/installation.h"

namespace course {
namespace {

std::optional<fs::path> find_workspace() {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    const bool has_a_lesson =
        std::any_of(catalogue().begin(), catalogue().end(), [&](const Lesson& lesson) {
          std::error_code unreadable;
          return fs::is_directory(folder / "exercises" / lesson.id, unreadable);
        });
    if (has_a_lesson) return folder;
    if (folder == folder.root_path()) return checkout_dir();
  }
}

fs::path file_in(const fs::path& root, const Lesson& lesson) {
  return root / "exercises" / lesson.id / lesson.file;
}

}  // namespace

fs::path exercise_file(const Lesson& lesson) {
  const std::optional<fs::path> root = find_workspace();
  if (!root) {
    throw UsageError(
        "this folder is not in a workspace. Make one with `runner init DIR`, or name your file "
        "with --file.");
  }
  fs::path file = file_in(*root, lesson);
  if (!fs::exists(file)) {
    throw UsageError(fmt::format("{} is missing. `runner init {}` puts the skeleton there.",
                                 display_path(file), display_path(*root)));
  }
  return file;
}

std::vector<fs::path> fill_workspace(const fs::path& root) {
  std::vector<fs::path> written;
  for (const Lesson& lesson : catalogue()) {
    const fs::path file = file_in(root, lesson);
    if (fs::exists(fs::symlink_status(file))) continue;
    write_file(file, read_file(lesson.skeleton()));
    written.push_back(file);
  }
  return written;
}

}  // namespace course
