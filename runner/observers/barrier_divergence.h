#pragma once

#include <optional>
#include <set>

#include "observers/events.h"

namespace course::sim {

/// Finds threads of a block that wait at different barriers, and masks that do not fit the callers
/// of a warp function.
class BarrierDivergence : public Observer {
 public:
  void launch_begins(const LaunchShape& shape);
  void block_begins(std::uint64_t block) {
    block_ = block;
    first_.site = {};
  }
  void barrier_released() { first_.site = {}; }
  void warp_function_stuck(int thread, unsigned mask, CallSite site, int absent, CallSite its_site);
  void launch_ends(const Reporter& report);

  void barrier_reached(int thread, CallSite site) {
    if (site.place != first_.site.place) reached_another_barrier({thread, site});
  }

  void warp_function_reached(int thread, unsigned mask, CallSite site) {
    if ((mask >> thread % warp_lanes & 1) == 0) left_out_of_mask({thread, site}, mask);
  }

 private:
  struct Waiter {
    int thread = 0;
    CallSite site;
  };
  struct Divergence {
    Fault fault;
    std::vector<Frames> places;
  };

  void reached_another_barrier(Waiter waiter);
  void left_out_of_mask(Waiter waiter, unsigned mask);
  void add(const Kind& kind, Waiter first, Waiter second, unsigned mask = 0);

  Waiter first_;  ///< The first thread at the barrier that is being filled.
  LaunchShape shape_;
  std::uint64_t block_ = 0;
  bool has_bad_mask_ = false;  ///< One bad mask spoils the calls after it, so only it is reported.
  std::set<std::pair<int, int>> known_places_;
  std::vector<Divergence> found_;
};

}  // namespace course::sim
