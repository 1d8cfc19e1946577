#include "authoring/new_lesson.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/course.h"
#include "support/installation.h"
#include "support/text.h"

namespace course::authoring {
namespace {

void require_usable_id(const std::string& id) {
  const auto is_plain = [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '-');
  };
  if (id.empty() || id.size() > 40 || id.starts_with('-') || !std::ranges::all_of(id, is_plain))
    throw UsageError(
        "an id names files and is typed in commands, so it takes up to 40 of a-z, A-Z, 0-9, _ and "
        "-");
  if (contains(" include driver readme index ", ' ' + lower_case(id) + ' '))
    throw UsageError(
        fmt::format("a course has another use for the name '{}'. Choose another id.", id));
}

int next_order(const fs::path& root) {
  return is_course_folder(root) ? load_course(root).lessons.back().order + 1 : 1;
}

}  // namespace

std::vector<fs::path> write_new_lesson(const fs::path& root, const std::string& id,
                                       ExerciseKind kind) {
  require_usable_id(id);
  if (fs::exists(root) && !fs::is_directory(root))
    throw UsageError(display_path(root) + " is not a folder");
  const fs::path templates = share_dir() / "templates/assignment";
  const fs::path sample = templates / (kind == ExerciseKind::program ? "program" : "function");
  const std::string order = std::to_string(next_order(root));
  std::map<fs::path, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(sample)) {
    if (!entry.is_regular_file()) continue;
    const fs::path file = root / replace_all(entry.path().lexically_relative(sample), "ID", id);
    files[file] = replace_all(replace_all(read_file(entry), "{order}", order), "{id}", id);
  }
  std::vector<fs::path> taken{root / "exercises" / id, root / "solutions" / id};
  for (const auto& entry : files) taken.push_back(entry.first);
  for (const fs::path& path : taken) {
    if (fs::exists(fs::symlink_status(path)))
      throw UsageError(display_path(path) + " exists, so nothing was written. Choose another id.");
  }
  files[Lesson{root}.course_header()] = read_file(templates / "course.cuh");
  std::vector<fs::path> written;
  for (const auto& [file, content] : files) {
    if (write_new_file(file, content)) written.push_back(file);
  }
  return written;
}

}  // namespace course::authoring
