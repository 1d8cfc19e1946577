#pragma once

#include <vector>

#include "sim/image.h"
#include "sim/include/course_sim/types.h"
#include "trace/trace.h"

namespace course::sim {

constexpr int most_threads_per_block = 1024;
constexpr int3 largest_block{1024, 1024, 64};
constexpr int3 largest_grid{INT32_MAX, 65535, 65535};
constexpr size_t usual_shared_bytes = 48 << 10;
constexpr size_t most_shared_bytes = 227 << 10;
constexpr size_t most_argument_bytes = 32768;

struct RunningLaunch {
  SiteId site;
  std::vector<Extent> private_memory;  ///< What a kernel may touch besides CUDA's allocations.
};

/// The kernel that this CPU thread is running, or null.
const RunningLaunch* running_launch();

bool is_shared_memory(Address address);

/// Ends the running kernel with an error that the next wait returns, and that then stays.
[[noreturn]] void fail_kernel(cudaError_t error, const Kind& kind,
                              const NamedTexts& arguments = {});

}  // namespace course::sim
