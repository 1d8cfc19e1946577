#pragma once

#include "observers/events.h"
#include "sim/include/course_sim/device_functions.h"

namespace course::sim {

struct WarpCall {
  WarpFunction function;
  unsigned mask;
  unsigned long long value;
  CallSite site;
};

/// Which lanes of a warp can run, and which of those in warp functions may go on together. A lane
/// that is neither ready nor calling is running, waits at a barrier, or has returned.
class Warp {
 public:
  unsigned live = 0;  ///< The lanes that have not returned.
  unsigned ready = 0;
  unsigned calling = 0;

  void start(int lanes) {
    present_ = live = ready = ~0U >> (warp_lanes - lanes);
    calling = 0;
  }

  void call(int lane, const WarpCall& call) {
    calls_[lane] = call;
    calling |= 1U << lane;
  }
  const WarpCall& call_of(int lane) const { return calls_[lane]; }

  /// The lanes that make the same call as `lane`, which is calling.
  unsigned group_of(int lane) const;

  /// A group of which every lane that its mask names has come or has returned, or 0.
  unsigned complete_group() const;

  /// The lanes at the __activemask that comes first in the source, or 0. Lanes at a later one wait,
  /// because these may catch up with them.
  unsigned earliest_active_group() const;

  /// Makes the group ready. Returns its lanes with those that it names but that have returned, or
  /// all 32 if that is the whole warp.
  unsigned release(unsigned group);

  /// What the lane's group brought. It holds until the lane next waits.
  const course_sim::WarpValues& values_for(int lane) {
    values_.lanes = partners_[lane];
    return values_;
  }

 private:
  unsigned present_ = 0;
  std::array<WarpCall, warp_lanes> calls_{};
  std::array<unsigned, warp_lanes> partners_{};
  course_sim::WarpValues values_{};
};

}  // namespace course::sim
