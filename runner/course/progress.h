// What a workspace remembers. docs/formats.md describes the file.
#pragma once

#include <functional>
#include <map>

#include "support/files.h"

namespace course {

constexpr int progress_format = 1;

/// What the last report put first.
struct FirstFinding {
  std::string source;  ///< The fingerprint of the text that was checked.
  std::string place;   ///< "line 19", or nothing.
  std::string message;
  std::string fix;
};

struct LessonProgress {
  std::string passed;  ///< The fingerprint of the text that last passed.
  int hints = 0;
  bool asked_for_solution = false;
  int quiz_right = -1;  ///< The best so far, or -1.
  FirstFinding lead;
};

struct Progress {
  std::string current;
  std::map<std::string, LessonProgress> lessons;
};

class ProgressFile {
 public:
  using Notify = std::function<void(const std::string& message)>;

  ProgressFile(fs::path path, Notify notify) : path_(std::move(path)), notify_(std::move(notify)) {}

  /// A damaged file is set aside, with a message. Throws MachineError for one that a later runner
  /// wrote, and leaves it alone.
  Progress read() const;

  /// Atomic, also among several runners. Throws MachineError.
  void update(const std::function<void(Progress&)>& change) const;

 private:
  fs::path path_;
  Notify notify_;
};

}  // namespace course
