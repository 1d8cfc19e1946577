#pragma once

#include <functional>

#include "trace/trace.h"

namespace course {

/// Two accesses to the same bytes, not both reads and not both atomic, that CUDA does not order.
struct Conflict {
  CallId earlier;
  CallId later;
  const Access* earlier_access;
  const Access* later_access;
  bool ordered_in_practice;  ///< Only by something that hardware does and CUDA does not promise.
};

/// Reports each access that conflicts with an earlier one. For each byte and stream only the latest
/// earlier access is reported: whatever orders that one orders those before it too.
void find_conflicts(const Trace& trace, const std::function<void(const Conflict&)>& report);

}  // namespace course
