#include "course/manifest.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <map>

#include "support/error.h"

namespace course {

Lesson read_lesson(const fs::path& root, const std::string& id) {
  const fs::path path = root / "exercises" / id / manifest_name;
  const auto invalid = [&](std::string_view why) {
    return MachineError(fmt::format("{} is not valid: {}", path.string(), why));
  };
  toml::table manifest;
  try {
    manifest = toml::parse(read_file(path));
  } catch (const toml::parse_error& error) {
    throw invalid(error.description());
  }
  Lesson lesson{root,
                id,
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

}  // namespace course
