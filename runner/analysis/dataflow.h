// Which operations feed which: what a fix must keep in order, and what was for nothing.
#pragma once

#include <vector>

#include "trace/trace.h"

namespace course {

/// The earlier calls that one call must follow because of the bytes they share.
struct DataDependencies {
  std::vector<CallId> producers;  ///< They wrote what it reads.
  std::vector<CallId> reusers;    ///< It overwrites what they used: a second buffer would free it.
};

/// For each call. Scattered accesses count as their whole range, which is close enough for timing.
std::vector<DataDependencies> data_dependencies(const Trace& trace);

/// For each call, how many of the bytes that it writes go on to be read by the host, directly or
/// through later operations.
std::vector<std::uint64_t> useful_bytes(const Trace& trace);

/// For each call, whether it is a copy whose bytes nothing reads before they are overwritten.
std::vector<bool> unread_copies(const Trace& trace);

}  // namespace course
