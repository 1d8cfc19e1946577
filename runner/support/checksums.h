// Noticing that the files of a folder were damaged after they were written.
#pragma once

#include <set>

#include "support/files.h"

namespace course {

/// A line with the fingerprint and the name of each plain file in the folder, except `left_out`.
std::string checksums_of(const fs::path& folder, const std::set<std::string>& left_out);

}  // namespace course
