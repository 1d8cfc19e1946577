// Whose a file is, going by how Canvas and Moodle name what they export.
#pragma once

#include <optional>

#include "grading/student.h"

namespace course::grading {

struct Ownership {
  Student student;   ///< Without work.
  std::string path;  ///< Of the file, within the student's submission.
};

/// Tells whose each file of one class is. The names beside a file decide what its own leaves open.
class Owners {
 public:
  /// `names` are those at the top of the submissions. A folder's ends in '/'.
  explicit Owners(const std::vector<std::string>& names);

  /// `path` starts at the top of the submissions. Nothing for a file that is nobody's.
  std::optional<Ownership> of(const std::string& path) const;

 private:
  std::optional<Ownership> from_canvas(const std::string& name) const;

  /// Among Canvas's files, `al_1_7_hw/` is an attachment of `al` that was unpacked. Among other
  /// folders, it is a student of that name.
  bool has_exported_files_ = false;
  /// From the names of Canvas's that can be read in only one way.
  std::vector<std::string> user_ids_;
  std::vector<std::string> attachment_ids_;
};

/// Whether this top-level name is in one of the services' forms.
bool is_exported_name(const std::string& name);

}  // namespace course::grading
