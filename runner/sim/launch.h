#pragma once

#include "observers/events.h"
#include "sim/include/course_sim/types.h"
#include "trace/trace.h"

namespace course::sim {

constexpr int3 largest_block{1024, 1024, 64};
constexpr int3 largest_grid{INT32_MAX, 65535, 65535};

constexpr size_t most_argument_bytes = 32768;

struct RunningLaunch {
  SiteId site;
};

/// The kernel that this CPU thread is running, or null.
const RunningLaunch* running_launch();

/// Ends the running kernel with an error that the next wait returns, and that then stays.
[[noreturn]] void fail_kernel(cudaError_t error, const Kind& kind, const NamedTexts& arguments = {},
                              BufferId buffer = 0);

}  // namespace course::sim
