#include "sim/block.h"

#include <boost/context/fiber.hpp>
#include <cstring>
#include <deque>
#include <utility>

#include "findings/kinds.h"
#include "sim/include/course_sim/device_functions.h"
#include "sim/launch.h"
#include "sim/runtime.h"

namespace course::sim {

uint3 thread_index;
uint3 block_index;
uint3 block_size;
uint3 grid_size;

namespace {

using boost::context::fiber;

constexpr size_t stack_bytes = 640 << 10;  // CUDA allows a thread 512 KiB of locals.
constexpr int lanes = 32;

/// Hands out slices of one region, so that a single comparison recognizes a local variable.
struct StackSlice {
  size_t index;

  boost::context::stack_context allocate() const {
    // Staggered, or the tops of all stacks would compete for the same cache lines.
    const size_t stagger = index % 64 * 320;
    boost::context::stack_context stack;
    stack.size = stack_bytes - stagger;
    stack.sp = pointer_to(thread_stacks().begin + index * stack_bytes + stack.size);
    return stack;
  }
  void deallocate(boost::context::stack_context&) const {}
};

/// One fiber runs thread after thread until one has to wait; only then is another fiber made. So a
/// kernel without barriers runs as a plain loop.
class Block {
 public:
  BlockResult run(const course_sim::Body& body) {
    body_ = &body;
    count_ = static_cast<int>(block_size.x * block_size.y * block_size.z);
    started_ = 0;
    next_index_ = {0, 0, 0};
    result_ = {};
    for (size_t fibers = 0; started_ < count_ && !result_.abandoned;) {
      resume(fiber(std::allocator_arg, StackSlice{fibers++}, [this](fiber&& scheduler) {
        scheduler_ = std::move(scheduler);
        while (started_ < count_) run_next_thread();
        return std::move(scheduler_);
      }));
    }
    while (!result_.abandoned && (!ready_.empty() || release_warps() || release_block())) {
      current_ = ready_.front();
      ready_.pop_front();
      thread_index = threads_[current_].index;
      resume(std::move(threads_[current_].context));
    }
    if (result_.abandoned) forget_waiting_threads();
    return result_;
  }

  course_sim::BlockVote barrier(bool vote) {
    true_votes_ += vote ? 1 : 0;
    at_barrier_.push_back(current_);
    wait();
    return last_vote_;
  }

  const course_sim::WarpValues& exchange(unsigned mask, unsigned long long value) {
    Thread& thread = threads_[current_];
    thread.mask = mask | 1U << lane();
    thread.value = value;
    ++in_warp_functions_;
    wait();
    course_sim::WarpValues& values = warps_[current_ / lanes];
    values.lanes = thread.partners;
    return values;
  }

  void take_turns() {
    ready_.push_back(current_);
    wait();
  }

  [[noreturn]] void abandon() {
    result_.abandoned = true;
    wait();
    std::abort();  // Nothing resumes it.
  }

  /// Moves the thread's own clock on, and returns it.
  double spend_cycles(double cycles) {
    double& clock = threads_[current_].cycles += cycles;
    result_.clock_cycles = std::max(result_.clock_cycles, clock);
    return clock;
  }

  int lane() const { return current_ % lanes; }

 private:
  struct Thread {
    fiber context;  ///< While it waits.
    uint3 index;
    double cycles;
    unsigned mask = 0;  ///< While it waits in a warp function.
    unsigned partners;
    unsigned long long value;
  };

  void run_next_thread() {
    current_ = started_++;
    threads_[current_].cycles = 0;
    thread_index = next_index_;
    if (++next_index_.x == block_size.x) {
      next_index_.x = 0;
      if (++next_index_.y == block_size.y) next_index_ = {0, 0, next_index_.z + 1};
    }
    // Kernel arguments are copied byte for byte, and never destroyed, as on a GPU.
    alignas(64) std::array<std::byte, most_argument_bytes> closure;
    std::memcpy(closure.data(), body_->closure, body_->closure_bytes);
    body_->run(closure.data());
  }

  void resume(fiber&& context) {
    fiber waiting = std::move(context).resume();
    if (waiting) threads_[current_].context = std::move(waiting);
  }

  void wait() {
    threads_[current_].index = thread_index;
    scheduler_ = std::move(scheduler_).resume();
  }

  /// Releases each group of lanes whose members have all come or exited; failing that, any group.
  bool release_warps() {
    for (const bool complete_only : {true, false}) {
      for (int first = 0; first < count_ && in_warp_functions_ > 0; first += lanes) {
        release_groups(first, complete_only);
      }
      if (!ready_.empty()) return true;
    }
    return false;
  }

  void release_groups(int first, bool complete_only) {
    const int width = std::min(lanes, count_ - first);
    const auto lanes_where = [&](const auto& holds) {
      unsigned found = 0;
      for (int i = 0; i < width; ++i) found |= holds(threads_[first + i]) ? 1U << i : 0;
      return found;
    };
    const unsigned alive =
        lanes_where([](const Thread& t) { return static_cast<bool>(t.context); });
    for (int leader = 0; leader < width; ++leader) {
      const unsigned mask = threads_[first + leader].mask;
      if (mask == 0) continue;
      const unsigned group = lanes_where([&](const Thread& t) { return t.mask == mask; });
      if (complete_only && (mask & alive) != group) continue;
      for (int i = leader; i < width; ++i) {
        if ((group >> i & 1) == 0) continue;
        Thread& thread = threads_[first + i];
        warps_[first / lanes].of[i] = thread.value;
        thread.partners = group;
        thread.mask = 0;
        --in_warp_functions_;
        ready_.push_back(first + i);
      }
    }
  }

  bool release_block() {
    last_vote_ = {std::exchange(true_votes_, 0), static_cast<int>(at_barrier_.size())};
    std::sort(at_barrier_.begin(), at_barrier_.end());
    ready_.assign(at_barrier_.begin(), at_barrier_.end());
    at_barrier_.clear();
    return !ready_.empty();
  }

  /// Destroying a fiber would unwind the user's code, so they are overwritten instead.
  void forget_waiting_threads() {
    for (Thread& thread : threads_) new (&thread) Thread{};
    ready_.clear();
    at_barrier_.clear();
    true_votes_ = in_warp_functions_ = 0;
  }

  const course_sim::Body* body_ = nullptr;
  int count_ = 0;
  int started_ = 0;
  int current_ = 0;
  uint3 next_index_{};
  fiber scheduler_;
  std::array<Thread, most_threads_per_block> threads_{};
  std::array<course_sim::WarpValues, most_threads_per_block / lanes> warps_{};
  std::deque<int> ready_;
  std::vector<int> at_barrier_;
  int in_warp_functions_ = 0;
  int true_votes_ = 0;
  course_sim::BlockVote last_vote_{};
  BlockResult result_{};
};

Block& block() {
  static Block& instance = *new Block;
  return instance;
}

/// The block, for a function that only kernels may call.
Block& running_block() {
  if (running_launch() == nullptr) {
    const InsideRuntime inside;
    runtime().stop(fault_of(kinds::device_function_on_host, {}, {runtime().site()}));
  }
  return block();
}

}  // namespace

BlockResult run_block(const course_sim::Body& body) { return block().run(body); }

Extent thread_stacks() {
  constexpr size_t bytes = stack_bytes * most_threads_per_block;
  static const Address begin = address_of(map_lazily(bytes));
  return {begin, begin + bytes};
}

void take_turns() { block().take_turns(); }

void abandon_kernel() {
  // The InsideRuntime of the caller is never destroyed, so its lock is released here.
  runtime().mutex.unlock();
  block().abandon();
}

}  // namespace course::sim

namespace course_sim {

using course::sim::running_block;

BlockVote block_barrier(bool vote) { return running_block().barrier(vote); }

const WarpValues& warp_exchange(unsigned mask, unsigned long long value) {
  return running_block().exchange(mask, value);
}

unsigned long long warp_read(unsigned mask, unsigned long long value, int lane) {
  const WarpValues& values = warp_exchange(mask, value);
  return (values.lanes >> lane % warpSize & 1) != 0 ? values.of[lane % warpSize] : 0;
}

unsigned warp_ballot(unsigned mask, bool vote) {
  const WarpValues& values = warp_exchange(mask, vote ? 1 : 0);
  unsigned ballot = 0;
  for (int i = 0; i < warpSize; ++i) ballot |= values.of[i] != 0 ? 1U << i : 0;
  return ballot & values.lanes;
}

int lane() { return running_block().lane(); }

}  // namespace course_sim

long long clock64() {
  // Each reading jumps by a share of the time so far, so a long spin takes few of them.
  auto& block = course::sim::running_block();
  return static_cast<long long>(block.spend_cycles(std::max(50.0, block.spend_cycles(0) / 64)));
}

void __nanosleep(unsigned nanoseconds) {
  constexpr unsigned longest = 1'000'000;
  course::sim::running_block().spend_cycles(std::min(nanoseconds, longest) / 1e3 *
                                            course::sim::runtime().profile.clock_mhz);
}
