#include "grading/owners.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <regex>

#include "grading/archive.h"
#include "support/text.h"

namespace course::grading {
namespace {

bool may_be_a_students(const std::string& name) {
  constexpr size_t longest_name = 1024;  // std::regex recurses.
  return !name.empty() && name.size() <= longest_name && !name.starts_with('.') &&
         name != "__MACOSX";
}

std::optional<Ownership> from_moodle(const std::string& name) {
  static const std::regex form(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return std::nullopt;
  return Ownership{{parts[1], parts[2], "moodle"}, parts[3]};
}

struct CanvasName {
  Ownership owner;
  std::string attachment_id;
};

/// The ways to read `name_userid_attachmentid_file`. Canvas leaves a number at the end of a name
/// and at the start of a file, so `a_2_51_97_f.cu` is from user 2, or from user 51 of group `a_2`.
std::vector<CanvasName> canvas_readings(const std::string& name) {
  static const std::regex anonymous(R"((LATE_)?(anon_[A-Za-z0-9]+)_\d+_(.+))");
  static const std::regex named(R"((.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html))");
  std::smatch parts;
  if (std::regex_match(name, parts, anonymous) && parts[2] != "anon_LATE")
    return {{{{parts[2], "", "canvas", parts[1].matched}, parts[3]}}};
  if (!std::regex_match(name, parts, named)) return {};
  const CanvasName first{{{parts[1], parts[3], "canvas", parts[2].matched}, parts[5]}, parts[4]};
  const std::string& file = first.owner.path;
  const Student group{parts.str(1) + '_' + parts.str(3), parts[4], "canvas"};
  if (parts[2].matched) return {first};
  if (file == "text.html" || file == "link.html") return {{{group, ""}}};

  const size_t digits = file.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string::npos || file[digits] != '_' || file[0] == '0')
    return {first};
  const CanvasName second{{group, file.substr(digits + 1)}, file.substr(0, digits)};
  if (first.owner.student.id[0] == '0') return {second};  // No id starts with a zero.
  return {first, second};
}

/// How far an id is from the nearest of these, in orders of magnitude.
double distance_to(const std::vector<std::string>& ids, const std::string& id) {
  const auto magnitude = [](const std::string& digits) {
    return std::log1p(std::strtod(digits.c_str(), nullptr));
  };
  double least = HUGE_VAL;
  for (const std::string& other : ids)
    least = std::min(least, std::abs(magnitude(other) - magnitude(id)));
  return least;
}

bool ends_in_a_word_for_groups(const std::string& name) {
  const std::vector<std::string> words =
      split("team group pair gruppe groupe grupo equipe equipo", ' ');
  return std::ranges::any_of(
      words, [&](const std::string& word) { return lower_case(name).ends_with(word); });
}

}  // namespace

bool is_exported_name(const std::string& name) {
  return may_be_a_students(name) && (from_moodle(name) || !canvas_readings(name).empty());
}

Owners::Owners(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (name.ends_with('/') || !is_exported_name(name)) continue;
    has_exported_files_ = true;
    const std::vector<CanvasName> readings = canvas_readings(name);
    if (readings.size() != 1 || readings[0].attachment_id.empty()) continue;
    user_ids_.push_back(readings[0].owner.student.id);
    attachment_ids_.push_back(readings[0].attachment_id);
  }
}

std::optional<Ownership> Owners::from_canvas(const std::string& name) const {
  const std::vector<CanvasName> readings = canvas_readings(name);
  if (readings.empty()) return std::nullopt;
  if (readings.size() == 1) return readings[0].owner;

  // The ids of one class are near each other, and so are those of one assignment's files.
  const auto distance = [&](const CanvasName& reading) {
    return distance_to(user_ids_, reading.owner.student.id) +
           distance_to(attachment_ids_, reading.attachment_id);
  };
  const Student& person = readings[0].owner.student;
  const bool is_called_a_group = ends_in_a_word_for_groups(person.name);
  const bool is_group =
      is_called_a_group ||
      (user_ids_.empty() ? person.id.size() <= 2 : distance(readings[1]) < distance(readings[0]));
  Ownership owner = readings[is_group ? 1 : 0].owner;
  owner.student.other_id = readings[is_group ? 0 : 1].owner.student.id;
  if (!is_called_a_group) {
    owner.student.doubts.push_back(
        fmt::format("by the name of the file {}, the id could also be {}", name.substr(0, 200),
                    owner.student.other_id));
  }
  return owner;
}

std::optional<Ownership> Owners::of(const std::string& path) const {
  const size_t slash = path.find('/');
  const std::string top = path.substr(0, slash);
  if (!may_be_a_students(top)) return std::nullopt;

  if (slash != std::string::npos) {
    std::optional<Ownership> exported = from_moodle(top);
    if (!exported && has_exported_files_) exported = from_canvas(top);
    return Ownership{exported ? exported->student : Student{top}, path.substr(slash + 1)};
  }
  if (auto moodle = from_moodle(top)) return moodle;
  if (auto canvas = from_canvas(top)) return canvas;
  if (!is_archive_name(top) && !is_foreign_archive_name(top)) return std::nullopt;
  const fs::path stem = fs::path(top).stem();
  return Ownership{{stem.extension() == ".tar" ? stem.stem() : stem}, top};
}

}  // namespace course::grading
