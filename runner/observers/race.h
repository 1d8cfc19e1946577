#pragma once

#include "observers/region.h"

namespace course::sim {

/// One of the two accesses of a race.
struct RacingAccess {
  const Instruction* instruction;
  std::uint64_t block;
  int thread;
  bool is_update;       ///< It is the read or the write of something like `x += 1`.
  Stamp first_barrier;  ///< The last barrier before the instruction first ran.
};

/// What makes a race harmless on today's GPUs, although CUDA does not promise it.
enum class Reliance { nothing, lockstep, shuffle };

/// Two accesses to the same bytes, one of them a write, that nothing orders.
struct Race {
  RacingAccess earlier;  ///< On sim. A GPU may run them the other way round.
  RacingAccess later;
  const Region* region;
  std::size_t offset;
  std::size_t access_bytes;
  Reliance reliance;
  /// Of the two, the one that some thread ran first between two barriers, if that was seen.
  const Instruction* leader;
  bool follows_a_flag;  ///< The later block had used the result of an atomic somewhere else.
};

/// Reports the race with the remedy that fits it.
void report_race(const Race& race, const LaunchShape& shape, const Reporter& report);

}  // namespace course::sim
