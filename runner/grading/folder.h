#pragma once

#include <memory>

#include "grading/archive.h"

namespace course::grading {

/// A folder, on disk or in an archive. What reads one may throw BadArchive.
class Folder {
 public:
  /// A folder or an archive. An empty `name_encoding` is guessed where an archive needs one.
  Folder(fs::path source, std::string name_encoding)
      : source_(std::move(source)), name_encoding_(std::move(name_encoding)) {}

  bool is_on_disk() const { return fs::is_directory(source_); }

  /// What lies directly in it, but for what operating systems and `grade` leave behind. The name of
  /// a folder ends in '/'.
  std::vector<std::string> names() const;

  /// The folder or the archive that has one of those names.
  Folder inside(const std::string& name) const;

  /// Visits those and all below them, by their paths from here.
  void for_each(const std::function<void(const Entry&)>& visit) const;

 private:
  fs::path source_;
  std::string name_encoding_;
  std::string prefix_;                ///< Within an archive.
  std::shared_ptr<ScratchDir> copy_;  ///< Holds an archive that came out of another.
};

/// Visits the files below a folder, in order. Links are not followed.
void for_each_in_folder(const fs::path& folder, const std::function<void(const Entry&)>& visit);

}  // namespace course::grading
