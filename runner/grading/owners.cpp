#include "grading/owners.h"

#include <regex>

#include "grading/archive.h"

namespace course::grading {
namespace {

std::optional<Ownership> from_moodle(const std::string& name) {
  static const std::regex form(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return std::nullopt;
  return Ownership{{parts[1], parts[2], "moodle"}, parts[3]};
}

std::optional<Ownership> from_canvas(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?(anon_[A-Za-z0-9]+)_\d+_(.+))");
  static const std::regex named(R"((.*?)(_LATE|_late)?_(\d+)_(?:\d+_(.+)|(?:text|link)\.html))");
  std::smatch parts;
  if (std::regex_match(name, parts, anonymous) &&
      !std::regex_match(parts.str(2), std::regex("anon_LATE"))) {
    return Ownership{{parts[2], "", "canvas", parts[1].matched}, parts[3]};
  }
  if (!std::regex_match(name, parts, named)) return std::nullopt;
  return Ownership{{parts[1], parts[3], "canvas", parts[2].matched}, parts[4]};
}

}  // namespace

bool is_exported_name(const std::string& name) {
  return !owner_of(name, Beside::folders).value_or(Ownership{}).student.lms.empty();
}

std::optional<Ownership> owner_of(const std::string& path, Beside beside) {
  constexpr size_t longest_name = 1024;  // std::regex recurses.
  const size_t slash = path.find('/');
  const std::string top = path.substr(0, slash);
  if (top.empty() || top.size() > longest_name || top.starts_with('.') || top == "__MACOSX")
    return std::nullopt;

  if (slash != std::string::npos) {
    std::optional<Ownership> exported = from_moodle(top);
    if (!exported && beside == Beside::exported_files) exported = from_canvas(top);
    return Ownership{exported ? exported->student : Student{top}, path.substr(slash + 1)};
  }
  if (auto moodle = from_moodle(top)) return moodle;
  if (auto canvas = from_canvas(top)) return canvas;
  if (!is_archive_name(top) && !is_foreign_archive_name(top)) return std::nullopt;
  const fs::path stem = fs::path(top).stem();
  return Ownership{{stem.extension() == ".tar" ? stem.stem() : stem}, top};
}

}  // namespace course::grading
