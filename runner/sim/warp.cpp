#include "sim/warp.h"

#include <bit>

namespace course::sim {

unsigned Warp::group_of(int lane) const {
  const WarpCall& own = calls_[lane];
  unsigned group = 0;
  for (unsigned rest = calling; rest != 0; rest &= rest - 1) {
    const WarpCall& other = calls_[std::countr_zero(rest)];
    // Lanes may meet from different branches, but __activemask names only those of one.
    if (other.function == own.function && other.mask == own.mask &&
        (own.function != WarpFunction::active_mask || other.site.place == own.site.place))
      group |= rest & -rest;
  }
  return group;
}

unsigned Warp::complete_group() const {
  for (unsigned rest = calling; rest != 0;) {
    const int lane = std::countr_zero(rest);
    const unsigned group = group_of(lane);
    if (calls_[lane].function != WarpFunction::active_mask &&
        (calls_[lane].mask & live & ~group) == 0)
      return group;
    rest &= ~group;
  }
  return 0;
}

unsigned Warp::earliest_active_group() const {
  int earliest = -1;
  for (unsigned rest = calling; rest != 0; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    if (calls_[lane].function == WarpFunction::active_mask &&
        (earliest < 0 || calls_[lane].site.place < calls_[earliest].site.place))
      earliest = lane;
  }
  return earliest < 0 ? 0 : group_of(earliest);
}

unsigned Warp::release(unsigned group) {
  for (unsigned rest = group; rest != 0; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    values_.of[lane] = calls_[lane].value;
    partners_[lane] = group;
  }
  calling &= ~group;
  ready |= group;
  const unsigned met = group | (calls_[std::countr_zero(group)].mask & present_ & ~live);
  return met == present_ ? ~0U : met;
}

}  // namespace course::sim
