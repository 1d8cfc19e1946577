#include "sim/polling.h"

#include <cstring>

#include "sim/api_call.h"
#include "sim/block.h"

namespace course::sim {
namespace {

struct Poll {
  Address address = 0;
  std::uint64_t value = 0;

  bool operator==(const Poll&) const = default;
};

struct Poller {
  std::array<Poll, 2> latest;  ///< A loop may watch two flags.
  int effort = 0;              ///< Since it last gave way.
};

std::array<Poller, most_threads_per_block> pollers;
int polls_in_vain = 0;  ///< In a row, by any threads of one block.
uint3 polling_block;

}  // namespace

void let_others_run(const Instruction& instruction, Address address, std::size_t bytes) {
  constexpr int most_polls_in_vain = 50'000'000;
  constexpr int effort_of_a_turn = 1024;
  constexpr int effort_of_a_repeat = 64;
  Poller& poller = pollers[running_thread()];
  Poll poll{address};
  std::memcpy(&poll.value, pointer_to(address), std::min(bytes, sizeof poll.value));
  const bool is_repeat = mode_of(instruction.kind) != Mode::write &&
                         !instruction.result_is_unused &&
                         (poll == poller.latest[0] || poll == poller.latest[1]);
  poller.latest = {poll, poller.latest[0]};

  const bool is_same_block = std::memcmp(&polling_block, &block_index, sizeof block_index) == 0;
  polling_block = block_index;
  polls_in_vain = is_repeat && is_same_block ? polls_in_vain + 1 : 0;
  if (polls_in_vain == most_polls_in_vain) stop_as_unsupported(kinds::wait_for_later_block);

  if (mode_of(instruction.kind) != Mode::atomic) return take_turns();
  poller.effort += is_repeat ? effort_of_a_repeat : 1;
  if (poller.effort < effort_of_a_turn) return;
  poller.effort = 0;
  give_way();
}

}  // namespace course::sim
