#include "observers/barrier_divergence.h"

#include <fmt/format.h>

#include <utility>

#include "findings/kernel_kinds.h"
#include "observers/region.h"

namespace course::sim {

void BarrierDivergence::launch_begins(const LaunchShape& shape) {
  shape_ = shape;
  has_bad_mask_ = false;
  known_places_.clear();
  found_.clear();
}

void BarrierDivergence::reached_another_barrier(Waiter waiter) {
  if (waiter.site.place == 0) return;
  if (first_.site.place == 0) {
    first_ = waiter;
  } else if (known_places_.insert(std::minmax(first_.site.place, waiter.site.place)).second) {
    add(kinds::different_barriers, first_, waiter);
  }
}

void BarrierDivergence::left_out_of_mask(Waiter waiter, unsigned mask) {
  if (!std::exchange(has_bad_mask_, true)) add(kinds::caller_not_in_mask, waiter, waiter, mask);
}

void BarrierDivergence::warp_function_stuck(int thread, unsigned mask, CallSite site, int absent,
                                            CallSite its_site) {
  if (!std::exchange(has_bad_mask_, true))
    add(kinds::mask_names_absent_lane, {thread, site}, {absent, its_site}, mask);
}

void BarrierDivergence::add(const Kind& kind, Waiter first, Waiter second, unsigned mask) {
  const NamedTexts arguments{{"thread", thread_name(shape_, block_, first.thread)},
                             {"other", coordinates(second.thread, shape_.block)},
                             {"lane", second.thread % warp_lanes},
                             {"mask", fmt::format("{:#010x}", mask)}};
  // A return address belongs to whatever follows the call.
  found_.push_back(
      {fault_of(kind, arguments), {{first.site.instruction - 1}, {second.site.instruction - 1}}});
}

void BarrierDivergence::launch_ends(const Reporter& report) {
  for (const auto& [fault, places] : found_) report(fault, places);
}

}  // namespace course::sim
