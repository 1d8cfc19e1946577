#include "observers/race_detector.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "findings/kernel_kinds.h"

namespace course::sim {
namespace {

constexpr std::size_t most_shadow_bytes = std::size_t{512} << 20;
constexpr std::size_t most_conflicts = 256;

constexpr unsigned plain_planes = bit_of(Plane::read) | bit_of(Plane::write);
constexpr unsigned storing_planes = bit_of(Plane::write) | bit_of(Plane::flag);
constexpr unsigned atomic_planes = bit_of(Plane::atomic) | bit_of(Plane::block_atomic);

/// For each plane, the planes that it conflicts with. Two atomics conflict only between blocks.
constexpr std::array<unsigned, plane_count> conflicting_planes{
    storing_planes | atomic_planes,              // read
    ~0U,                                         // write
    bit_of(Plane::write),                        // volatile_read
    plain_planes | bit_of(Plane::flag),          // flag
    plain_planes | bit_of(Plane::block_atomic),  // atomic
    plain_planes | atomic_planes};               // block_atomic

bool is_among(Plane plane, unsigned planes) { return (bit_of(plane) & planes) != 0; }

bool is_volatile(AccessKind kind) {
  return kind == AccessKind::volatile_read || kind == AccessKind::volatile_write;
}

Address address_in(const KernelAccess& access) {
  return access.region.extent.begin + access.offset;
}

}  // namespace

void RaceDetector::launch_begins(const LaunchShape& shape) {
  shape_ = shape;
  order_.launch_begins(shape);
  is_on_ = true;
  is_cut_short_ = false;
  usages_.clear();
  std::fill_n(notable_reads_.begin(), shape.block[0] * shape.block[1] * shape.block[2],
              NotableRead{});
  flag_read_ = 0;
  polled_.clear();
  conflicts_.clear();
  known_pairs_.clear();
}

void RaceDetector::block_begins(std::uint64_t block) { order_.block_begins(block); }

void RaceDetector::instruction_appears(const Instruction& instruction) {
  usages_.push_back({&instruction, order_.last_barrier()});
}

void RaceDetector::block_ends() {
  judge_overwrites();
  pages_.pack_old_pages();
}

bool RaceDetector::is_within_limits() {
  if (is_on_ && (order_.has_run_out() || usages_.size() > most_instructions ||
                 pages_.bytes_in_use() > most_shadow_bytes)) {
    is_on_ = false;
    is_cut_short_ = true;
  }
  return is_on_;
}

/// A volatile write is either data, which needs an order like any other, or a signal to threads
/// that read it as volatile.
Plane RaceDetector::plane_of(const KernelAccess& access) {
  switch (access.kind) {
    case AccessKind::read: return Plane::read;
    case AccessKind::write: return Plane::write;
    case AccessKind::volatile_read: return Plane::volatile_read;
    case AccessKind::volatile_write: break;
    default: return access.scope == Scope::block ? Plane::block_atomic : Plane::atomic;
  }
  const Address address = address_in(access);
  if (order_.has_fenced() || polled_.contains(address)) return Plane::atomic;
  Usage& usage = usages_[access.instruction.number];
  if (usage.only_address == 0) usage.only_address = address;
  usage.has_many_addresses |= usage.only_address != address;
  // A flag is cleared before it is set.
  const WrittenBytes* written = access.region.written;
  const bool had_a_value = written == nullptr || written->has_any(access.offset, access.bytes);
  return had_a_value && !usage.has_many_addresses ? Plane::flag : Plane::write;
}

void RaceDetector::check(const KernelAccess& access) {
  if (!is_within_limits()) return;
  const Mode mode = mode_of(access.kind);
  // A copy of a struct tells its write first and then its read, and only then moves the bytes.
  if (mode != Mode::read && !overwrites_.empty()) judge_overwrites();
  const Plane plane = plane_of(access);
  Shadow& shadow = access.region.shadow;
  shadow.prepare(pages_, plane, access.offset, access.bytes);
  const int shift = std::countr_zero(shadow.cell_bytes());
  const std::size_t first = access.offset >> shift;
  const bool may_conflict =
      (shadow.used_planes() & conflicting_planes[static_cast<int>(plane)]) != 0;
  for (std::size_t cell = first; cell < first + (access.bytes >> shift); ++cell) {
    if (may_conflict) check_cell(access, plane, cell);
    History& history = shadow.at(plane, cell);
    record(history, order_.now() | access.instruction.number, history.latest,
           access.region.shared != nullptr);
  }
  if (mode == Mode::write) notable_reads_[order_.thread()] = {};

  if (is_among(plane, plain_planes)) return;
  const Address address = address_in(access);
  const Scope scope = access.region.shared != nullptr ? Scope::block : access.scope;
  if (mode != Mode::write) order_.acquire(address, scope);
  if (mode != Mode::read && order_.has_fenced()) order_.release(address, scope);
  if (mode == Mode::read) note_read(access);
  if (access.kind == AccessKind::atomic_compare) note_compare(access, first);
  const bool may_be_flag = mode == Mode::atomic ? !access.instruction.result_is_unused
                                                : mode == Mode::read && polled_.contains(address);
  if (may_be_flag) {
    flag_read_ = order_.now() | access.instruction.number;
    flag_address_ = address;
  }
}

void RaceDetector::check_cell(const KernelAccess& access, Plane plane, std::size_t cell) {
  Shadow& shadow = access.region.shadow;
  const std::size_t offset = cell * shadow.cell_bytes();
  std::optional<bool> may_write_same_value;
  const auto compare_with = [&](Plane other, Stamp earlier) {
    if (order_.is_plainly_before(earlier, access.region.shared != nullptr)) return;
    const bool both_are_atomic = is_among(plane, atomic_planes) && is_among(other, atomic_planes);
    if (both_are_atomic && earlier >= order_.block_start()) return;
    const std::optional<Conflict> conflict = conflict_with(earlier, access, offset);
    if (!conflict) return;
    if (is_among(plane, plain_planes) && !is_among(other, plain_planes) &&
        other != Plane::volatile_read && has_seen_the_atomics(access.region, cell))
      return;
    if (plane == Plane::read) note_read(access);
    if (!may_write_same_value && is_among(plane, storing_planes) && is_among(other, storing_planes))
      may_write_same_value = !completes_an_update(access) || plane == Plane::flag;
    if (!may_write_same_value.value_or(false) || is_among(other, atomic_planes))
      return add(*conflict);
    Overwrite& overwrite = overwrites_.emplace_back(Overwrite{*conflict, shadow.cell_bytes(), {}});
    std::memcpy(overwrite.old_value.data(), pointer_to(access.region.extent.begin + offset),
                overwrite.bytes);
  };
  // Writes come first: if this one only repeats another thread's, no reader can tell them apart.
  unsigned planes = shadow.used_planes() & conflicting_planes[static_cast<int>(plane)];
  // After an atomic the bytes no longer hold what the last writer left, and that race is the one to
  // tell.
  if (plane == Plane::write && !has_seen_the_atomics(access.region, cell) &&
      order_.order_of(shadow.find(Plane::atomic, cell).latest, access.region.shared != nullptr) ==
          Order::none)
    planes &= ~storing_planes;
  for (const unsigned group : {planes & storing_planes, planes & ~storing_planes}) {
    for (unsigned rest = group; rest != 0; rest &= rest - 1) {
      const auto other = static_cast<Plane>(std::countr_zero(rest));
      const History past = shadow.find(other, cell);
      compare_with(other, past.latest);
      // An earlier writer either wrote the same value as the latest, or has been reported.
      if (mode_of(access.kind) != Mode::read || !is_among(other, storing_planes))
        compare_with(other, past.earlier);
    }
  }
}

void RaceDetector::record_batches(Region& region) {
  Shadow& shadow = region.shadow;
  for (const AccessBatch& batch : region.batches) {
    if (!is_within_limits()) break;
    const Plane plane = batch.kind == AccessKind::write ? Plane::write : Plane::read;
    shadow.prepare(pages_, plane, batch.offset | (batch.count > 1 ? batch.step : 0), batch.bytes);
    const int shift = std::countr_zero(shadow.cell_bytes());
    for (std::size_t i = 0; i < batch.count; ++i) {
      const std::size_t first = batch.offset_of(i) >> shift;
      for (std::size_t cell = first; cell < first + (batch.bytes >> shift); ++cell) {
        // Batches do not come in the order of their accesses.
        History& history = shadow.at(plane, cell);
        const Stamp stamp = batch.stamp_of(i);
        record(history, std::max(stamp, history.latest), std::min(stamp, history.latest),
               region.shared != nullptr);
      }
    }
    if (region.shared == nullptr) pages_.pack_old_pages();
  }
  region.batches.clear();
}

/// Whether the latest value that atomics gave the cell has been read by this thread, or before it.
/// So the block that draws the last ticket may reset the counter.
bool RaceDetector::has_seen_the_atomics(Region& region, std::size_t cell) const {
  const auto was_read_in = [&](Plane plane) {
    const Stamp latest = region.shadow.find(plane, cell).latest;
    if (latest < order_.block_start()) return false;
    const Instruction& instruction = *usages_[instruction_of(latest)].instruction;
    return mode_of(instruction.kind) != Mode::write && !instruction.result_is_unused &&
           order_.order_of(latest, region.shared != nullptr) != Order::none;
  };
  return was_read_in(Plane::atomic) || was_read_in(Plane::block_atomic) ||
         was_read_in(Plane::volatile_read);
}

std::optional<RaceDetector::Conflict> RaceDetector::conflict_with(Stamp earlier,
                                                                  const KernelAccess& access,
                                                                  std::size_t offset) const {
  const Order order = order_.order_of(earlier, access.region.shared != nullptr);
  const Instruction& other = *usages_[instruction_of(earlier)].instruction;
  // A lane has its value by the time that it comes to a shuffle.
  if (order == Order::before || (order == Order::shuffled && mode_of(other.kind) == Mode::read))
    return std::nullopt;
  const bool is_in_block = earlier >= order_.block_start();
  const bool is_in_step =
      is_in_block && thread_of(earlier) / warp_lanes == order_.thread() / warp_lanes &&
      (is_volatile(other.kind) || is_volatile(access.kind)) && &other != &access.instruction;
  const Reliance reliance = order == Order::shuffled ? Reliance::shuffle
                            : is_in_step             ? Reliance::lockstep
                                                     : Reliance::nothing;
  const bool follows_a_flag = flag_read_ >= order_.block_start() &&
                              flag_address_ != address_in(access) &&
                              !usages_[instruction_of(flag_read_)].instruction->result_is_unused &&
                              order_.order_of(flag_read_, false) != Order::none;
  const Stamp other_ran = usages_[instruction_of(earlier)].last_run;
  const bool ran_other =
      other_ran >= order_.last_barrier() && thread_of(other_ran) == order_.thread();
  return Conflict{earlier,
                  order_.now() | access.instruction.number,
                  &access.region,
                  offset,
                  access.bytes,
                  reliance,
                  ran_other ? &other : nullptr,
                  follows_a_flag};
}

void RaceDetector::note_read(const KernelAccess& access) {
  const NotableRead read{address_in(access), order_.now() | access.instruction.number};
  const NotableRead last = std::exchange(notable_reads_[order_.thread()], read);
  if (access.kind == AccessKind::volatile_read && last.address == read.address &&
      last.stamp >= order_.last_barrier() &&
      instruction_of(last.stamp) == access.instruction.number)
    polled_.insert(read.address);
}

/// Whether this write, to bytes that another thread wrote, follows a read of them by its own
/// thread.
bool RaceDetector::completes_an_update(const KernelAccess& access) {
  const NotableRead read = notable_reads_[order_.thread()];
  if (read.address != address_in(access) || read.stamp < order_.last_barrier()) return false;
  usages_[instruction_of(read.stamp)].is_update = true;
  usages_[access.instruction.number].is_update = true;
  return true;
}

/// The programming guide's own atomicCAS loop starts with a plain read, which the loop then checks.
void RaceDetector::note_compare(const KernelAccess& access, std::size_t cell) {
  const History reads = access.region.shadow.find(Plane::read, cell);
  for (const Stamp read : {reads.latest, reads.earlier}) {
    if (read >= order_.last_barrier() && thread_of(read) == order_.thread())
      usages_[instruction_of(read)].feeds_compare = true;
  }
}

void RaceDetector::judge_overwrites() {
  for (const auto& [conflict, bytes, old_value] : overwrites_) {
    const void* value = pointer_to(conflict.region->extent.begin + conflict.offset);
    if (std::memcmp(value, old_value.data(), bytes) != 0) add(conflict);
  }
  overwrites_.clear();
}

void RaceDetector::add(const Conflict& conflict) {
  const std::uint64_t a = instruction_of(conflict.earlier);
  const std::uint64_t b = instruction_of(conflict.later);
  const std::uint64_t pair = std::min(a, b) * most_instructions + std::max(a, b);
  const std::uint64_t key = 2 * pair + (conflict.reliance == Reliance::nothing ? 0 : 1);
  const auto known = known_pairs_.find(key);
  if (known == known_pairs_.end()) {
    if (conflicts_.size() == most_conflicts) return;
    known_pairs_[key] = conflicts_.size();
    return conflicts_.push_back(conflict);
  }
  // A barrier would mend only the pairs within a block, so one between blocks is the better
  // example.
  const auto spans_blocks = [&](const Conflict& c) {
    return order_.block_of(c.earlier) != order_.block_of(c.later);
  };
  Conflict& kept = conflicts_[known->second];
  if (spans_blocks(conflict) && !spans_blocks(kept)) kept = conflict;
  if (kept.leader == nullptr) kept.leader = conflict.leader;
}

std::vector<Race> RaceDetector::races() const {
  const auto access_of = [&](Stamp stamp) {
    const Usage& usage = usages_[instruction_of(stamp)];
    return RacingAccess{usage.instruction, order_.block_of(stamp), thread_of(stamp),
                        usage.is_update, usage.first_barrier};
  };
  const auto is_checked_by = [&](Stamp read, Stamp atomic) {
    return usages_[instruction_of(read)].feeds_compare &&
           mode_of(usages_[instruction_of(atomic)].instruction->kind) == Mode::atomic;
  };
  std::vector<Race> races;
  for (const Conflict& c : conflicts_) {
    if (is_checked_by(c.earlier, c.later) || is_checked_by(c.later, c.earlier)) continue;
    races.push_back({access_of(c.earlier), access_of(c.later), c.region, c.offset, c.access_bytes,
                     c.reliance, c.leader, c.follows_a_flag});
  }
  return races;
}

bool RaceDetector::reads_too_soon(const Instruction& instruction) const {
  return std::ranges::any_of(races(), [&](const Race& race) {
    return race.earlier.instruction == &instruction && !race.earlier.is_update &&
           race.reliance == Reliance::nothing;
  });
}

void RaceDetector::launch_ends(const Reporter& report) {
  judge_overwrites();
  pages_.forget_shadows();
  const std::vector<Race> all = races();
  for (const Race& race : all) {
    // Code that relies on its warp does so on many lines, and one warning is enough for an array.
    const auto says_more = [&](const Race& other) {
      return other.region == race.region && (other.reliance == Reliance::nothing || &other < &race);
    };
    if (race.reliance == Reliance::nothing || std::ranges::none_of(all, says_more))
      report_race(race, shape_, report);
  }
  if (is_cut_short_) report(fault_of(kinds::too_large_for_race_check), {});
}

}  // namespace course::sim
