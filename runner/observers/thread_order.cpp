#include "observers/thread_order.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace course::sim {
namespace {

// A vector clock has a key for each thread, for each warp as a whole and for each block as a whole.
constexpr int keys_per_block = 2 * most_threads_per_block;

std::uint64_t thread_key(std::uint64_t block, int thread) {
  return block * keys_per_block + thread;
}
std::uint64_t warp_key(std::uint64_t block, int warp) {
  return thread_key(block, most_threads_per_block + warp);
}
std::uint64_t block_key(std::uint64_t block) { return thread_key(block, keys_per_block - 1); }

template <class Visit>
void for_each_lane(unsigned lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

}  // namespace

void ThreadOrder::WarpClock::join(unsigned lanes, Stamp time) {
  if (lanes == ~0U) {
    all = time;
    return;
  }
  if (!std::exchange(has_pairs, true)) pairs = {};
  std::array<Stamp, warp_lanes> joined{};
  for_each_lane(lanes, [&](int lane) {
    for_each_lane(~lanes,
                  [&](int other) { joined[other] = std::max(joined[other], pairs[lane][other]); });
    joined[lane] = time;
  });
  for_each_lane(lanes, [&](int lane) { pairs[lane] = joined; });
}

void ThreadOrder::View::join(const View& other) {
  in_block.join(other.in_block);
  on_device.join(other.on_device);
}

void ThreadOrder::launch_begins(const LaunchShape& shape) {
  const std::uint64_t blocks = shape.grid[0] * shape.grid[1] * shape.grid[2];
  threads_ = static_cast<int>(shape.block[0] * shape.block[1] * shape.block[2]);
  constexpr int most_block_bits = 36;
  const int block_bits = static_cast<int>(std::bit_width(blocks + 1));
  has_run_out_ = block_bits > most_block_bits;
  block_shift_ = 64 - std::min(block_bits, most_block_bits);
  identity_mask_ = ~Stamp{0} << block_shift_ | (tick - most_instructions);
  flags_ = {};
}

void ThreadOrder::block_begins(std::uint64_t block) {
  time_ = last_barrier_ = block_start_ = (block + 1) << block_shift_;
  common_ = {};
  has_fence_before_barrier_ = false;
  if (std::exchange(has_own_views_, false)) views_ = {};
  for (Warp& warp : std::span(warps_).first((threads_ + warp_lanes - 1) / warp_lanes)) {
    warp.synchronized.all = warp.met.all = 0;
    warp.synchronized.has_pairs = warp.met.has_pairs = false;
  }
}

void ThreadOrder::advance() {
  time_ += tick;
  has_run_out_ = has_run_out_ || block_of(time_) != block_of(block_start_);
  thread_runs(thread());
}

void ThreadOrder::barrier_released() {
  advance();
  last_barrier_ = time_;
  if (!std::exchange(has_own_views_, false)) return;
  for (View& view : std::span(views_).first(threads_)) common_.join(std::exchange(view, {}));
  has_fence_before_barrier_ = !common_.in_block.empty();
}

void ThreadOrder::warp_function_released(int warp, unsigned lanes, WarpFunction function) {
  if (function == WarpFunction::active_mask) return;
  advance();
  warps_[warp].met.join(lanes, time_);
  if (function == WarpFunction::sync) warps_[warp].synchronized.join(lanes, time_);
  // One lane often waits for a flag and tells the others with a shuffle, so any function will do.
  if (has_own_views_) join_views(warp, lanes);
}

void ThreadOrder::join_views(int warp, unsigned lanes) {
  View joined;
  for_each_lane(lanes, [&](int lane) { joined.join(views_[warp * warp_lanes + lane]); });
  for_each_lane(lanes, [&](int lane) { views_[warp * warp_lanes + lane] = joined; });
}

ThreadOrder::View& ThreadOrder::own_view() {
  has_own_views_ = true;
  return views_[thread()];
}

void ThreadOrder::fence(Scope scope) {
  advance();
  const std::uint64_t block = block_of(now_);
  const int warp = thread() / warp_lanes;
  const WarpClock& synchronized = warps_[warp].synchronized;
  // Every thread of the block knows what came before the barrier, so they can share that entry.
  common_.in_block.raise(block_key(block), last_barrier_);
  View& view = own_view();
  view.in_block.join(common_.in_block);
  if (synchronized.all > last_barrier_)
    view.in_block.raise(warp_key(block, warp), synchronized.all);
  for (int lane = 0; synchronized.has_pairs && lane < warp_lanes; ++lane) {
    view.in_block.raise(thread_key(block, warp * warp_lanes + lane),
                        synchronized.pairs[thread() % warp_lanes][lane]);
  }
  view.in_block.raise(thread_key(block, thread()), time_);
  if (scope == Scope::device) view.on_device = view.in_block;
}

void ThreadOrder::acquire(Address flag, Scope scope) {
  const auto found = flags_.empty() ? flags_.end() : flags_.find(flag);
  if (found == flags_.end()) return;
  const auto& [released, block_start] = found->second;
  View& view = own_view();
  if (block_start == block_start_) view.in_block.join(released.in_block);
  if (scope == Scope::device) view.join({released.on_device, released.on_device});
}

void ThreadOrder::release(Address flag, Scope scope) {
  Flag& entry = flags_[flag];
  if (std::exchange(entry.block_start, block_start_) != block_start_) entry.released.in_block = {};
  for (const View* view : {&common_, &views_[thread()]}) {
    entry.released.in_block.join(view->in_block);
    if (scope == Scope::device) entry.released.on_device.join(view->on_device);
  }
}

bool ThreadOrder::is_in(const VectorClock& clock, Stamp stamp) const {
  const std::uint64_t block = block_of(stamp);
  const int thread = thread_of(stamp);
  return stamp < clock.time_of(block_key(block)) ||
         stamp < clock.time_of(warp_key(block, thread / warp_lanes)) ||
         stamp < clock.time_of(thread_key(block, thread));
}

Order ThreadOrder::order_of(Stamp stamp, bool is_shared) const {
  if (is_plainly_before(stamp, is_shared)) return Order::before;
  const Warp& warp = warps_[thread() / warp_lanes];
  const bool is_in_warp =
      stamp >= block_start_ && thread_of(stamp) / warp_lanes == thread() / warp_lanes;
  const auto is_known_to = [&](const WarpClock& clock) {
    return is_in_warp &&
           stamp < clock.time_of(thread() % warp_lanes, thread_of(stamp) % warp_lanes);
  };
  if (is_known_to(warp.synchronized) || is_in(views_[thread()].in_block, stamp) ||
      is_in(common_.in_block, stamp))
    return Order::before;
  return is_known_to(warp.met) ? Order::shuffled : Order::none;
}

}  // namespace course::sim
