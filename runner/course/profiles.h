#pragma once

#include "analysis/profile.h"

namespace course {

constexpr const char* default_profile = "h100";

/// A profile that ships with the course, by name, or a file. Throws UsageError.
Profile load_profile(const std::string& name_or_path);

}  // namespace course
