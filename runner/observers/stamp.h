#pragma once

#include <cstdint>

namespace course::sim {

/// Who made an access, and when. From the highest bits down it holds the block's index plus one, a
/// count of the block's synchronizations so far, the thread, and the instruction's number. So
/// within a launch the stamps from before a barrier are less than those after it. 0 is no access.
using Stamp = std::uint64_t;

constexpr int instruction_bits = 14;
constexpr int thread_bits = 10;
constexpr std::uint32_t most_instructions = 1 << instruction_bits;

constexpr std::uint32_t instruction_of(Stamp stamp) { return stamp % most_instructions; }
constexpr int thread_of(Stamp stamp) {
  return static_cast<int>((stamp >> instruction_bits) % (1 << thread_bits));
}

/// The accesses of one kind to one cell that a later access has to be compared with.
struct History {
  Stamp latest = 0;
  Stamp earlier = 0;  ///< One by another thread, which did not come before `latest` for certain.

  bool operator==(const History&) const = default;
};

}  // namespace course::sim
