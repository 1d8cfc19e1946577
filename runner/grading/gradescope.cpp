#include "grading/gradescope.h"

#include <algorithm>

#include "authoring/course_copy.h"
#include "course/profiles.h"
#include "grading/archive.h"
#include "support/installation.h"
#include "support/text.h"

namespace course::grading {

Config gradescope_config(const Course& course) {
  Config config{&course};
  config.memory_mib = 450;
  config.compile_memory_mib = 600;
  config.compile_seconds = 30;
  return config;
}

std::string gradescope_bundle(const Config& config) {
  std::map<std::string, std::string> files{{"grading.toml", config.text()}};
  for (const auto& entry : fs::recursive_directory_iterator(
           share_dir(), fs::directory_options::follow_directory_symlink)) {
    const std::string name = entry.path().lexically_relative(share_dir());
    if (entry.is_regular_file() && !contains(name, ".backup"))
      files["course/" + name] = read_file(entry);
  }
  // In a checkout, these may hold the instructor's own answers.
  for (const Lesson& lesson : built_in_course().lessons)
    files.erase("course/exercises/" + lesson.id + '/' + lesson.file);
  if (!config.course->is_built_in()) {
    const RunOptions options{.backend = Backend::sim, .profile = load_profile(default_profile)};
    for (auto& [name, content] : authoring::files_for_autograder(*config.course, options))
      files["course/assignments/" + name] = std::move(content);
    // setup.sh checks the chosen lessons' solutions if it finds any solution.
    const auto is_solved = [](const Lesson* lesson) { return fs::exists(lesson->solution()); };
    if (std::ranges::none_of(config.chosen_lessons(), is_solved))
      std::erase_if(files, [](const auto& file) {
        return file.first.starts_with("course/assignments/solutions/");
      });
  }
  for (const char* script : {"setup.sh", "run_autograder"})
    files[script] = read_file(share_dir() / "templates/gradescope" / script);
  return zip_of(files);
}

}  // namespace course::grading
