// Zip and tar files. Nothing is ever unpacked by the name that an archive gives.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>

#include "support/files.h"

namespace course::grading {

struct BadArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file or a folder, in an archive or on disk.
struct Entry {
  std::string path;  ///< UTF-8, with '/' between its parts, and after a folder's.
  std::uint64_t bytes = 0;
  bool is_plain_file = true;
  /// Copies the content to a file. False if it is over `most_bytes`.
  std::function<bool(const fs::path& to, std::uint64_t most_bytes)> save;
  std::string guessed_encoding;  ///< Of its path, if that is not UTF-8 and none was given.
};

/// Whether this is the name of an archive that can be read.
bool is_archive_name(const std::string& name);

/// Whether this is the name of another kind of archive, or of an unfinished download.
bool is_foreign_archive_name(const std::string& name);

/// Calls `visit` for everything in it. Throws BadArchive, also from an Entry's `save`. Some damage
/// shows only after the last visit. Names that are not UTF-8 are in `name_encoding`, or else in
/// the one that they all suggest.
void for_each_in_archive(const fs::path& file, const std::string& name_encoding,
                         const std::function<void(const Entry&)>& visit);

/// Makes a zip file of these files, by their names in it. Those that start with "#!" are
/// executable.
std::string zip_of(const std::map<std::string, std::string>& files);

}  // namespace course::grading
