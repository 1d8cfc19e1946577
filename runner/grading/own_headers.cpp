#include "grading/own_headers.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/lesson_files.h"
#include "grading/file_names.h"
#include "support/includes.h"
#include "support/installation.h"
#include "support/text.h"

namespace course::grading {
namespace {

constexpr size_t most_headers = 100;

/// All that is written lies in this folder, which is all that the sandbox gets to read.
constexpr const char* written_root = "submission";
/// The exercise lies this deep in it, to leave room for an include that starts with "../".
constexpr const char* exercise_folder = "submission/1/2/3/4/5/6";

class HeaderFinder {
 public:
  HeaderFinder(Work work, const Lesson& lesson, const std::vector<OtherFile>& files,
               const fs::path& texts)
      : work_(std::move(work)), lesson_(lesson), files_(files), texts_(texts) {}

  Work find() {
    add_headers_of({work_.path, work_.source}, lesson_.file);
    if (lesson_.takes_several_files()) add_files_beside();
    return work_.status == Status::found ? work_ : Work{work_.status, work_.problem.substr(0, 500)};
  }

 private:
  using Files = std::vector<OtherFile>;

  /// `place` is where the file will be written, from the exercise's folder.
  void add_headers_of(const OtherFile& file, const fs::path& place) {
    for (const auto& [name, is_quoted] : includes_in(read_file(texts_ / file.source))) {
      if (is_provided(name)) continue;
      const std::string path = replace_all(name, "\\", "/");
      if (const Files near = beside(file.path, path); is_quoted && !near.empty()) {
        add(name, near, place.parent_path() / name);
        continue;
      }
      // Services flatten folders and rename files, and a student's own build may have had -I.
      Files found = beside(work_.path, path);
      if (found.empty() && is_quoted)
        found = where([&](const std::string& own) {
          return lower_case('/' + own).ends_with(lower_case('/' + path));
        });
      if (found.empty() && is_quoted)
        found =
            where([&](const std::string& own) { return is_named(fs::path(path).filename(), own); });
      if (!found.empty()) add(name, found, name);
    }
  }

  /// A service may have renamed a file of the skeleton, or kept two versions of it.
  void add_files_beside() {
    const fs::path folder = fs::path(work_.path).parent_path();
    std::map<std::string, Files> by_name;
    for (const OtherFile& file : files_) {
      if (fs::path(file.path).parent_path() != folder || !is_source_name(file.path)) continue;
      std::string name = fs::path(file.path).filename();
      for (const std::string& known : lesson_.more_files)
        name = is_named(known, name) ? known : name;
      if (!is_courses_file(lesson_, name)) by_name[name].push_back(file);
    }
    for (const auto& [name, found] : by_name) add(name, found, name);
  }

  void add(const std::string& name, const Files& found, fs::path place) {
    place = place.lexically_normal();
    if (work_.headers.contains(place) || work_.status != Status::found) return;
    const OtherFile& header = found.front();
    const auto refuse = [&](Status status, const std::string& why) {
      work_.status = status;
      work_.problem = fmt::format("{} includes {}, {}", lesson_.file, name, why);
    };
    if (std::ranges::any_of(found,
                            [&](const OtherFile& other) { return other.source != header.source; }))
      return refuse(Status::ambiguous, "and different files have that name");
    if (header.source.empty())
      return refuse(Status::unreadable, "which is too large, a link, or not named as source code");
    if (is_private_to_the_course(name))
      return refuse(Status::unreadable, "which is also the name of one of the course's own files");
    if (!is_within(exercise_folder / place, written_root) || work_.headers.size() >= most_headers)
      return refuse(Status::unreadable, "which is too far from it, or one header too many");
    work_.headers[place] = header.source;
    add_headers_of(header, place);
  }

  template <class Test>
  Files where(Test fits) const {
    Files found;
    for (const OtherFile& file : files_) {
      if (fits(file.path)) found.push_back(file);
    }
    return found;
  }

  /// The files at this path from the folder of `file`. Letter case counts only if it tells two
  /// apart.
  Files beside(const fs::path& file, const std::string& path) const {
    const auto normal = [](const fs::path& any) { return any.lexically_normal().string(); };
    const std::string wanted = normal(file.parent_path() / path);
    const Files exact = where([&](const std::string& own) { return normal(own) == wanted; });
    return !exact.empty() ? exact : where([&](const std::string& own) {
      return lower_case(normal(own)) == lower_case(wanted);
    });
  }

  /// The course's version of these is used, whatever the student handed in.
  bool is_provided(const fs::path& name) const {
    std::error_code absent;
    return std::ranges::any_of(given_headers(lesson_),
                               [&](const fs::path& header) { return header.filename() == name; }) ||
           name.is_absolute() ||
           fs::is_regular_file(share_dir() / "runner/sim/include" / name.lexically_normal(),
                               absent);
  }

  /// The compiler would find the course's file first, and the sandbox would not let it read that.
  bool is_private_to_the_course(const std::string& name) const {
    std::error_code absent;
    return lesson_.format == 1 && (fs::exists(lesson_.include_dir() / name, absent) ||
                                   fs::exists(lesson_.folder() / name, absent));
  }

  Work work_;
  const Lesson& lesson_;
  const Files& files_;
  const fs::path& texts_;
};

}  // namespace

Work with_own_headers(Work work, const Lesson& lesson, const std::vector<OtherFile>& files,
                      const fs::path& texts) {
  return HeaderFinder(std::move(work), lesson, files, texts).find();
}

void write_exercise(const Lesson& lesson, const Work& work, const fs::path& texts,
                    const fs::path& folder) {
  write_file(folder / exercise_folder / lesson.file, read_file(texts / work.source));
  for (const auto& [place, source] : work.headers)
    write_file((folder / exercise_folder / place).lexically_normal(), read_file(texts / source));
}

Source written_exercise(const Lesson& lesson, const fs::path& folder, const std::string& shown_as,
                        RunOptions& options) {
  if (options.sandbox) options.sandbox->readable.push_back(folder / written_root);
  const fs::path file = folder / exercise_folder / lesson.file;
  Source source{file, shown_as, read_file(file)};
  for (const auto& header : fs::recursive_directory_iterator(folder / written_root)) {
    if (!header.is_regular_file() || header.path() == file) continue;
    const fs::path name =
        fs::path(shown_as).parent_path() / header.path().lexically_relative(file.parent_path());
    source.headers.push_back({header, name.lexically_normal(), read_file(header)});
  }
  return source;
}

}  // namespace course::grading
