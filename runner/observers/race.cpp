#include "observers/race.h"

#include <utility>

#include "findings/kernel_kinds.h"

namespace course::sim {
namespace {

Mode mode_of(const RacingAccess& access) { return mode_of(access.instruction->kind); }

/// Whether a loop has a barrier after one instruction, but none between the other and the next
/// round.
bool spans_rounds(const Race& race) {
  const Instruction* a = race.earlier.instruction;
  const Instruction* b = race.later.instruction;
  return race.earlier.block == race.later.block &&
         race.earlier.first_barrier != race.later.first_barrier &&
         race.leader == (a->number > b->number ? a : b);
}

struct Diagnosis {
  Kind kind;
  Template missing;
};

Diagnosis diagnosis_of(const Race& race) {
  const RacingAccess& a = race.earlier;
  const RacingAccess& b = race.later;
  if (race.reliance == Reliance::lockstep) return {kinds::relies_on_lockstep, kinds::no_warp_sync};
  if (race.reliance == Reliance::shuffle) return {kinds::relies_on_shuffle, kinds::no_warp_sync};
  if (mode_of(a) == Mode::atomic && mode_of(b) == Mode::atomic)
    return {kinds::atomic_of_one_block, kinds::no_device_scope};
  if (a.is_update && b.is_update) {
    if (race.follows_a_flag) return {kinds::update_behind_flag, kinds::no_atomic};
    return {a.thread == b.thread ? kinds::blocks_update_alike : kinds::lost_update,
            kinds::no_atomic};
  }
  if (a.instruction == b.instruction) return {kinds::several_writers, kinds::no_order};
  const bool has_atomic = mode_of(a) == Mode::atomic || mode_of(b) == Mode::atomic;
  if (race.follows_a_flag && !has_atomic) return {kinds::flag_without_fence, kinds::no_fence};
  if (a.block != b.block)
    return {has_atomic ? kinds::mixed_between_blocks : kinds::race_of_blocks, kinds::no_launch};
  if (has_atomic) return {kinds::mixed_in_block, kinds::no_barrier};
  return {spans_rounds(race) ? kinds::race_in_loop : kinds::race_in_block, kinds::no_barrier};
}

Template distance_between(const RacingAccess& a, const RacingAccess& b) {
  if (a.block != b.block) return kinds::in_different_blocks;
  return a.thread / warp_lanes == b.thread / warp_lanes ? kinds::in_one_warp
                                                        : kinds::in_different_warps;
}

Text action_of(const RacingAccess& access, Template line) {
  const std::array verbs{kinds::thread_reads, kinds::thread_writes, kinds::thread_updates};
  return {verbs[static_cast<std::size_t>(mode_of(access))], {{"line", line}}};
}

}  // namespace

void report_race(const Race& race, const LaunchShape& shape, const Reporter& report) {
  const auto [kind, missing] = diagnosis_of(race);
  // The first is the one after which the order is missing. In a loop that has a barrier already,
  // that is the one at the end of the round.
  RacingAccess first = race.earlier;
  RacingAccess second = race.later;

  const bool is_in_program_order = first.instruction->number <= second.instruction->number;
  if (!race.follows_a_flag && spans_rounds(race) == is_in_program_order) std::swap(first, second);
  report(fault_of(kind,
                  {{"element", element_name(*race.region, race.offset, race.access_bytes)},
                   {"first_thread", thread_name(shape, first.block, first.thread)},
                   {"first_action", action_of(first, kinds::first_line)},
                   {"second_thread", thread_name(shape, second.block, second.thread)},
                   {"second_action", action_of(second, kinds::second_line)},
                   {"distance", distance_between(first, second)},
                   {"missing", missing}},
                  {}, race.region->buffer),
         {first.instruction->frames, second.instruction->frames});
}

}  // namespace course::sim
