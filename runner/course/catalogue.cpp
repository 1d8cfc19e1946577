#include "course/catalogue.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

namespace course {
namespace {

Lesson read_manifest(const fs::path& path) {
  const auto invalid = [&](std::string_view why) {
    return MachineError(fmt::format("{} is not valid: {}", path.string(), why));
  };
  toml::table manifest;
  try {
    manifest = toml::parse(read_file(path));
  } catch (const toml::parse_error& error) {
    throw invalid(error.description());
  }
  Lesson lesson{path.parent_path().filename(),
                manifest["title"].value_or(""),
                manifest["order"].value_or(0),
                manifest["graded"].value_or(false),
                manifest["file"].value_or(""),
                manifest["baseline"].value_or("serial"),
                manifest["has_pass_mark"].value_or(false)};
  if (const toml::array* sources = manifest["driver"].as_array()) {
    for (const toml::node& source : *sources) {
      lesson.driver_sources.push_back((lesson.folder() / source.value_or("")).lexically_normal());
    }
  }
  if (const toml::array* methods = manifest["never_advise"].as_array()) {
    const std::map<std::string, bool AllowedAdvice::*> known{
        {"stream-events", &AllowedAdvice::stream_events},
        {"device-wait", &AllowedAdvice::device_wait},
        {"moving-work", &AllowedAdvice::moving_work}};
    for (const toml::node& method : *methods) {
      const auto found = known.find(method.value_or(""));
      if (found == known.end())
        throw invalid("`never_advise` takes stream-events, device-wait and moving-work");
      lesson.allowed_advice.*found->second = false;
    }
  }
  if (manifest["format"].value_or(0) != 1 || lesson.title.empty() || lesson.file.empty() ||
      lesson.driver_sources.empty()) {
    throw invalid("it needs `format = 1`, `title`, `file` and `driver`");
  }
  return lesson;
}

std::vector<Lesson> read_catalogue() {
  std::vector<Lesson> lessons;
  for (const auto& entry : fs::directory_iterator(share_dir() / "exercises")) {
    const fs::path manifest = entry.path() / "lesson.toml";
    if (fs::exists(manifest)) lessons.push_back(read_manifest(manifest));
  }
  std::sort(lessons.begin(), lessons.end(), [](const Lesson& a, const Lesson& b) {
    return std::tie(a.order, a.id) < std::tie(b.order, b.id);
  });
  return lessons;
}

}  // namespace

fs::path Lesson::folder() const { return share_dir() / "exercises" / id; }
fs::path Lesson::skeleton() const { return folder() / "original" / file; }
fs::path Lesson::solution() const { return share_dir() / "solutions" / id / file; }

const std::vector<Lesson>& catalogue() {
  static const std::vector<Lesson> lessons = read_catalogue();
  return lessons;
}

const Lesson& find_lesson(const std::string& id) {
  std::vector<std::string> ids;
  for (const Lesson& lesson : catalogue()) {
    if (lesson.id == id) return lesson;
    ids.push_back(lesson.id);
  }
  std::string guess = closest(id, ids);
  for (const Lesson& lesson : catalogue()) {
    if (id.ends_with(lesson.file) || id == std::to_string(lesson.order)) guess = lesson.id;
  }
  throw UsageError(fmt::format("there is no lesson '{}'.{} The lessons are {}.", id,
                               guess.empty() ? "" : " Did you mean " + guess + '?', listed(ids)));
}

}  // namespace course
