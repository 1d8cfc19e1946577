// The names that only one of CUDA 12 and CUDA 13 has. Using one is no mistake.
#pragma once

#include <optional>

#include "analysis/finding.h"

namespace course {

/// The version of CUDA whose declarations sim offers first.
constexpr int simulated_cuda_version = 13000;

/// A `cuda-version` note if this compile error is about a name that CUDA `version` lacks, and the
/// other major version has.
std::optional<Finding> as_version_mismatch(const Finding& error, int version);

}  // namespace course
