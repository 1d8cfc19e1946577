// The only statement of which accesses within one launch are ordered: by the program order of a
// thread, by barriers, by warp functions, and by a fence with an atomic after it.
#pragma once

#include <unordered_map>

#include "observers/events.h"
#include "observers/stamp.h"
#include "observers/vector_clock.h"

namespace course::sim {

/// How an earlier access stands to what the running thread does now.
enum class Order {
  before,
  shuffled,  ///< Only a shuffle or a vote is between them, and those promise nothing for memory.
  none,
};

class ThreadOrder {
 public:
  void launch_begins(const LaunchShape& shape);
  void block_begins(std::uint64_t block);
  void thread_runs(int thread) { now_ = time_ | static_cast<Stamp>(thread) << instruction_bits; }
  void barrier_released();
  void warp_function_released(int warp, unsigned lanes, WarpFunction function);
  void fence(Scope scope);

  /// The running thread reads a flag, and so learns what was released there. Programs commonly
  /// leave out the fence after the read, as NVIDIA's own samples do, so none is asked for.
  void acquire(Address flag, Scope scope);

  /// The running thread writes a flag, and so hands on what its fences have covered.
  void release(Address flag, Scope scope);

  /// The stamp of the running thread, with no instruction.
  Stamp now() const { return now_; }
  int thread() const { return thread_of(now_); }
  Stamp block_start() const { return block_start_; }
  Stamp last_barrier() const { return last_barrier_; }
  std::uint64_t block_of(Stamp stamp) const { return (stamp >> block_shift_) - 1; }
  /// Whether the running thread has passed a fence, or is ordered after another thread's fence.
  bool has_fenced() const {
    return has_fence_before_barrier_ || !views_[thread()].in_block.empty();
  }

  /// True once a block has synchronized more often than a stamp can count.
  bool has_run_out() const { return has_run_out_; }

  /// A quick test for the usual cases of Order::before. Each block has shared memory of its own, so
  /// what other blocks did there does not count.
  bool is_plainly_before(Stamp stamp, bool is_shared) const {
    const bool is_before_barrier = stamp < last_barrier_ && (is_shared || stamp >= block_start_);
    return is_before_barrier || stamp == 0 || ((stamp ^ now_) & identity_mask_) == 0;
  }

  Order order_of(Stamp stamp, bool is_shared) const;

  /// How much it takes to order `earlier` before whatever comes after `later`: 0 for nothing, 1 for
  /// another lane of its warp, 2 for another warp, and 3 for another block.
  int distance(Stamp earlier, Stamp later, bool is_shared) const {
    if (earlier == 0 || (earlier < last_barrier_ && (is_shared || earlier >= block_start_)))
      return 0;
    const Stamp difference = (earlier ^ later) & identity_mask_;
    constexpr Stamp other_warp = Stamp{warp_lanes} << instruction_bits;
    return int{difference != 0} + int{difference >= other_warp} + int{difference >= tick};
  }

 private:
  static constexpr Stamp tick = Stamp{1} << (instruction_bits + thread_bits);

  /// For each pair of lanes, the time before which the second's accesses are known to the first.
  struct WarpClock {
    Stamp all = 0;
    bool has_pairs = false;  ///< Whether `pairs` is in use in this block.
    std::array<std::array<Stamp, warp_lanes>, warp_lanes> pairs;

    Stamp time_of(int lane, int other) const {
      return has_pairs ? std::max(all, pairs[lane][other]) : all;
    }
    void join(unsigned lanes, Stamp time);
  };
  struct Warp {
    WarpClock synchronized;  ///< By __syncwarp.
    WarpClock met;           ///< By any warp function.
  };

  /// The accesses that fences have made visible to a thread's block, and to the whole device.
  struct View {
    VectorClock in_block;
    VectorClock on_device;

    void join(const View& other);
  };
  struct Flag {
    View released;
    Stamp block_start = 0;  ///< Of the block that `released.in_block` is for.
  };

  void advance();
  View& own_view();
  void join_views(int warp, unsigned lanes);
  bool is_in(const VectorClock& clock, Stamp stamp) const;

  Stamp now_ = 0;
  Stamp last_barrier_ = 0;
  Stamp block_start_ = 0;
  Stamp identity_mask_ = 0;  ///< The bits of the block and of the thread.
  Stamp time_ = 0;
  int block_shift_ = 0;
  int threads_ = 0;
  bool has_run_out_ = false;
  bool has_own_views_ = false;
  bool has_fence_before_barrier_ = false;
  View common_;  ///< What all threads of the block have, since a barrier.
  std::array<View, most_threads_per_block> views_;
  std::array<Warp, most_threads_per_block / warp_lanes> warps_;
  std::unordered_map<Address, Flag> flags_;
};

}  // namespace course::sim
