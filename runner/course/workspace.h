// A workspace is a folder that holds a student's exercises/<lesson>/<file>. A checkout is one.
#pragma once

#include "course/catalogue.h"
#include "course/progress.h"

namespace course {

enum class LessonStatus { untouched, started, changed_since_pass, passed };

class Workspace {
 public:
  explicit Workspace(const fs::path& root);

  /// The one at or above the working directory, or else the checkout that the runner was built in.
  static std::optional<Workspace> find();
  /// The same, but throws UsageError, saying how to make one.
  static Workspace require();

  /// Gets the messages that would otherwise go to stderr.
  void notify_with(ProgressFile::Notify notify) { notify_ = std::move(notify); }

  const fs::path& root() const { return root_; }
  ProgressFile progress() const { return {root_ / ".course/progress.json", notify_}; }

  fs::path file(const Lesson& lesson) const {
    return root_ / "exercises" / lesson.id / lesson.file;
  }
  /// The same, but throws UsageError if it is missing, saying how to get it.
  fs::path existing_file(const Lesson& lesson) const;

  /// Of the student's text, however it was saved. Empty if there is none.
  std::string fingerprint_of(const Lesson& lesson) const;
  LessonStatus status_of(const Lesson& lesson, const Progress& progress) const;

  /// The lesson that the student was at, unless it has been passed; then the next.
  const Lesson& current_lesson() const;
  /// The graded ones first. Null when all others have been passed.
  const Lesson* next_lesson(const Lesson& after) const;

  /// Puts the skeleton there, unless a file is. Returns whether it did.
  bool provide(const Lesson& lesson) const;
  /// Puts the skeleton there, and returns the backup of what it replaced, if that differed.
  std::optional<fs::path> reset(const Lesson& lesson) const;

 private:
  fs::path root_;
  ProgressFile::Notify notify_;
};

}  // namespace course
