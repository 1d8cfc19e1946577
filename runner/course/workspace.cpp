#include "course/workspace.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/encoding.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

namespace course {
namespace {

std::string text_fingerprint(const fs::path& file) {
  try {
    return fs::is_regular_file(file) ? fingerprint(decode_text(read_file(file)).value_or("")) : "";
  } catch (const std::runtime_error&) {
    return "";
  }
}

}  // namespace

Workspace::Workspace(const fs::path& root)
    : root_(fs::absolute(root).lexically_normal()), notify_([](const std::string& message) {
        std::fputs(fmt::format("runner: {}\n", printable(message)).c_str(), stderr);
      }) {}

std::optional<Workspace> Workspace::find() {
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    const bool has_a_lesson =
        std::any_of(catalogue().begin(), catalogue().end(), [&](const Lesson& lesson) {
          std::error_code unreadable;
          return fs::is_directory(folder / "exercises" / lesson.id, unreadable);
        });
    if (has_a_lesson) return Workspace(folder);
    if (folder == folder.root_path()) break;
  }
  const std::optional<fs::path> checkout = checkout_dir();
  return checkout ? std::optional(Workspace(*checkout)) : std::nullopt;
}

Workspace Workspace::require() {
  if (std::optional<Workspace> found = find()) return *found;
  throw UsageError(
      "this folder is not in a workspace. Make one with `runner init DIR`, and go there.");
}

fs::path Workspace::existing_file(const Lesson& lesson) const {
  if (fs::exists(file(lesson))) return file(lesson);
  throw UsageError(fmt::format("{} is missing. `{} init {}` puts the skeleton there.",
                               display_path(file(lesson)), command_name(), display_path(root_)));
}

std::string Workspace::fingerprint_of(const Lesson& lesson) const {
  return text_fingerprint(file(lesson));
}

LessonStatus Workspace::status_of(const Lesson& lesson, const Progress& progress) const {
  const std::string now = fingerprint_of(lesson);
  if (now.empty() || now == text_fingerprint(lesson.skeleton())) return LessonStatus::untouched;
  const auto known = progress.lessons.find(lesson.id);
  if (known == progress.lessons.end() || known->second.passed.empty()) return LessonStatus::started;
  return known->second.passed == now ? LessonStatus::passed : LessonStatus::changed_since_pass;
}

const Lesson& Workspace::current_lesson() const {
  const Progress stored = progress().read();
  const Lesson* current = &catalogue().front();
  for (const Lesson& lesson : catalogue()) {
    if (lesson.id == stored.current) current = &lesson;
  }
  const Lesson* next =
      status_of(*current, stored) == LessonStatus::passed ? next_lesson(*current) : nullptr;
  return next != nullptr ? *next : *current;
}

const Lesson* Workspace::next_lesson(const Lesson& after) const {
  const Progress stored = progress().read();
  const auto rank = [&](const Lesson* lesson) {
    return std::pair(!lesson->graded, lesson->order < after.order);
  };
  const Lesson* next = nullptr;
  for (const Lesson& lesson : catalogue()) {
    if (lesson.id == after.id || status_of(lesson, stored) == LessonStatus::passed) continue;
    if (next == nullptr || rank(&lesson) < rank(next)) next = &lesson;
  }
  return next;
}

bool Workspace::provide(const Lesson& lesson) const {
  return write_new_file(file(lesson), read_file(lesson.skeleton()));
}

std::optional<fs::path> Workspace::reset(const Lesson& lesson) const {
  const std::string skeleton = read_file(lesson.skeleton());
  const std::string work = fs::exists(file(lesson)) ? read_file(file(lesson)) : skeleton;
  std::optional<fs::path> backup;
  if (work != skeleton) {
    backup = unused_path(file(lesson).string() + ".backup");
    replace_file(*backup, work);
  }
  replace_file(file(lesson), skeleton);
  return backup;
}

}  // namespace course
