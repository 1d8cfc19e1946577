#pragma once

#include "course/lesson.h"

namespace course::watch {

/// Notices saves by looking at the file, not through change events. That works for editors that
/// rename a new file over the old, and on file systems that send none, as under WSL2.
class SaveDetector {
 public:
  /// Also watches the files beside it, if the lesson takes several.
  SaveDetector(const Lesson& lesson, fs::path file);

  /// True once for each save, when the file has looked the same twice in a row: a save that is half
  /// done is not checked.
  bool saved();

 private:
  std::string look() const;

  const Lesson& lesson_;
  fs::path file_;
  std::string reported_;
  std::string last_seen_;
};

}  // namespace course::watch
