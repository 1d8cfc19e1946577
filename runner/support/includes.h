// Finding what a source file includes, without a preprocessor.
#pragma once

#include <vector>

#include "support/files.h"

namespace course {

struct Include {
  std::string name;
  bool is_quoted;
};

/// Includes that an `#if` leaves out are among these too.
std::vector<Include> includes_in(const std::string& text);

/// The file, and then all that it includes, directly or not, from beside it or from these folders.
std::vector<fs::path> with_included_files(const fs::path& file,
                                          const std::vector<fs::path>& folders);

}  // namespace course
