// Runs the threads of one block, taking turns on the calling CPU thread.
#pragma once

#include "sim/image.h"
#include "sim/include/course_sim/kernels.h"

namespace course::sim {

/// The writable side of threadIdx and its kin, which kernels see as constants.
extern uint3 thread_index __asm__("threadIdx");
extern uint3 block_index __asm__("blockIdx");
extern uint3 block_size __asm__("blockDim");
extern uint3 grid_size __asm__("gridDim");

struct BlockResult {
  bool abandoned;
  double clock_cycles;  ///< The longest that a thread slept or watched the clock.
};

/// Runs the block that block_index and block_size describe.
BlockResult run_block(const course_sim::Body& body);

/// Where the local variables of kernel threads live.
Extent thread_stacks();

/// Lets the block's other threads take one step, as they would in a warp.
void take_turns();

/// Stops the running kernel for good, as a GPU does after a fault.
[[noreturn]] void abandon_kernel();

}  // namespace course::sim
