// Runs the threads of one block, taking turns on the calling CPU thread.
#pragma once

#include "sim/warp.h"

namespace course::sim {

/// The writable side of threadIdx and its kin, which kernels see as constants.
extern uint3 thread_index __asm__("threadIdx");
extern uint3 block_index __asm__("blockIdx");
extern uint3 block_size __asm__("blockDim");
extern uint3 grid_size __asm__("gridDim");

/// Where the local variables of kernel threads live.
[[gnu::visibility("hidden")]] extern const Extent thread_stacks;

struct BlockResult {
  bool abandoned;
  double clock_cycles;  ///< The longest that a thread slept or watched the clock.
};

/// Comes before the blocks of a launch, once block_size is set.
void prepare_blocks(const course_sim::Body& body);

BlockResult run_block();

// The running thread calls the functions below.

/// Waits until every thread of the block has come to a barrier or has returned.
void wait_at_barrier(CallSite site);
course_sim::BlockVote vote_at_barrier(CallSite site, bool vote);

/// Waits for the lanes of the call's mask.
const course_sim::WarpValues& call_warp_function(const WarpCall& call);

/// Lets the warp's other lanes take one step, and now and then the other warps.
void take_turns();

/// Lets the block's other warps run.
void give_way();

int running_thread();

/// Moves the thread's own clock on, and returns it.
double spend_cycles(double cycles);

/// Stops the running kernel for good, as a GPU does after a fault.
[[noreturn]] void abandon_kernel();

}  // namespace course::sim
