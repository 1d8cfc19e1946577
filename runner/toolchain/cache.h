#pragma once

#include <functional>

#include "support/files.h"

namespace course {

/// $COURSE_CACHE, or cuda-course in the user's cache folder, or one in /tmp if that is read-only.
fs::path cache_dir();

/// The folder that `build` filled for this key, building it first if it is missing or any of
/// its files has changed since. Safe among threads and processes. Only the most recently used
/// entries of each kind are kept.
fs::path cached(const std::string& kind, const std::string& key,
                const std::function<void(const fs::path& folder)>& build);

/// Text that changes when the file does, or any file below the folder.
std::string stamp_of(const fs::path& path);

}  // namespace course
