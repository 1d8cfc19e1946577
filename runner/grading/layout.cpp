#include "grading/layout.h"

#include <algorithm>

#include "grading/file_names.h"
#include "grading/owners.h"
#include "support/text.h"

namespace course::grading {
namespace {

using Names = std::vector<std::string>;

bool is_exported(const std::string& name) {
  return is_exported_name(name.substr(0, name.find('/')));
}

Names folders_and_archives(Names names) {
  std::erase_if(names, [](const std::string& name) {
    return !name.ends_with('/') && !is_archive_name(name);
  });
  return names;
}

bool is_one_students_work(const Course& course, const Names& names) {
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return name == "exercises/" ||
           std::any_of(course.lessons.begin(), course.lessons.end(), [&](const Lesson& lesson) {
             return lower_case(name) == lesson.id + '/' || is_file_of(lesson, name);
           });
  });
}

bool are_mostly_exported(const Names& names) {
  return 2 * std::count_if(names.begin(), names.end(), is_exported) > std::ssize(names);
}

bool holds_only_downloads(const Course& course, const Folder& folder, const Names& names,
                          int depth);

/// Canvas's or Moodle's, perhaps in a wrapper.
bool is_a_download(const Course& course, const Folder& folder, int depth) {
  const Names names = folder.names();
  if (is_one_students_work(course, names)) return false;
  return are_mostly_exported(names) || holds_only_downloads(course, folder, names, depth + 1);
}

/// All must be, or a student could hand in files under the names of others.
bool holds_only_downloads(const Course& course, const Folder& folder, const Names& names,
                          int depth) {
  constexpr int deepest_wrapper = 2;
  const Names inner = folders_and_archives(names);
  if (depth > deepest_wrapper || inner.empty() ||
      std::any_of(inner.begin(), inner.end(), is_exported))
    return false;
  std::string damage;
  for (const std::string& name : inner) {
    if (!name.ends_with('/') && !lower_case(name).ends_with(".zip")) return false;
    try {
      if (!is_a_download(course, folder.inside(name), depth)) return false;
    } catch (const BadArchive& error) {
      damage = name + ": " + error.what();
    }
  }
  // With no student's work beside it, a damaged archive may be a whole section.
  if (!damage.empty()) throw BadArchive(damage);
  return true;
}

/// Zipping a folder puts the folder into the archive. It might instead be that of a class of one.
bool is_zipped_folder(const Course& course, const Folder& folder, const Names& names,
                      const fs::path& archive) {
  const Names inner = folders_and_archives(names);
  if (folder.is_on_disk() || inner.size() != 1 || !inner[0].ends_with('/') || is_exported(inner[0]))
    return false;
  const Names content = folder.inside(inner[0]).names();
  const size_t students = folders_and_archives(content).size();
  const bool is_namesake =
      archive.filename().string().starts_with(inner[0].substr(0, inner[0].size() - 1) + '.');
  return !is_one_students_work(course, content) && students >= (is_namesake ? 1 : 2);
}

void add_to(const Course& course, Layout& layout, const Folder& folder, const fs::path& archive) {
  const Names names = folder.names();
  const bool wraps = !are_mostly_exported(names) &&
                     (holds_only_downloads(course, folder, names, 0) ||
                      (!archive.empty() && is_zipped_folder(course, folder, names, archive)));
  if (!wraps) return layout.classes.push_back(folder);
  for (const std::string& name : names) {
    folders_and_archives({name}).empty() ? layout.ignored.push_back(name)
                                         : add_to(course, layout, folder.inside(name), {});
  }
}

}  // namespace

Layout layout_of(const Course& course, const fs::path& submissions,
                 const std::string& name_encoding) {
  Layout layout;
  add_to(course, layout, Folder(submissions, name_encoding), submissions);
  return layout;
}

}  // namespace course::grading
