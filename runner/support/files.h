#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "support/descriptor.h"

namespace course {

namespace fs = std::filesystem;

/// The whole file. Throws MachineError, naming the path and the cause.
std::string read_file(const fs::path& path);

/// The fingerprint of its content. Throws MachineError.
std::string fingerprint_of_file(const fs::path& path);

/// Writes in place, making parent folders. Throws MachineError.
void write_file(const fs::path& path, std::string_view content);

/// Like write_file, but a reader sees the old content or the new, even after a power cut.
void replace_file(const fs::path& path, std::string_view content);

/// Like write_file, but does nothing and returns false if something is there.
bool write_new_file(const fs::path& path, std::string_view content);

/// Throws MachineError, naming the cause, unless a file of this size can be written in the folder.
void require_room(const fs::path& folder, size_t bytes);

void make_executable(const fs::path& path);

/// `path`, or else the first of "path.2", "path.3" and so on that is free.
fs::path unused_path(const fs::path& path);

/// Waits for the only lock on this file, and holds it until the descriptor is closed.
Descriptor lock_file(const fs::path& path);
/// The same, but gives no descriptor if someone else holds it.
Descriptor try_lock_file(const fs::path& path);

/// Whether `path` is `folder` or below it, going by the names alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Relative to the working directory when it is below it, as people expect to read a path.
std::string display_path(const fs::path& path);

/// The executable that a shell would run for `name`.
std::optional<fs::path> find_program(const std::string& name);

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

/// A fresh private folder, removed with its content on destruction.
class ScratchDir {
 public:
  static constexpr std::string_view prefix = "course-";

  ScratchDir();
  explicit ScratchDir(const fs::path& parent);
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;
  ~ScratchDir();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace course
