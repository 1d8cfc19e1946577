// Follows data through a trace without looking at it, so that a run which moved none can still be
// shown right or wrong.
#pragma once

#include <optional>

#include "trace/trace.h"

namespace course {

/// An array that should be made from another, element by element.
struct Mapping {
  std::uint64_t input = 0;
  std::uint64_t output = 0;
  std::uint64_t bytes = 0;
  std::int64_t rounds = 0;  ///< That each element should have had, over all its kernels.
};

/// The first bytes of the output that are known to be wrong.
struct Misplaced {
  std::uint64_t offset = 0;
  std::optional<std::int64_t>
      came_from;  ///< An offset in the input, unless nothing put data there.
  std::int64_t rounds = 0;
  CallId written_by = no_call;
};

/// Copies and calls with `maps_bytes` are followed. What host code or another kernel wrote could be
/// anything, and gets the benefit of the doubt.
std::optional<Misplaced> first_misplaced(const Trace& trace, const Mapping& mapping);

}  // namespace course
