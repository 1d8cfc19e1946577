#pragma once

#include "observers/race_detector.h"

namespace course::sim {

/// Finds loads of which no byte was ever written.
class UninitializedReads : public Observer {
 public:
  /// A read that is unwritten only because it races with the write is left to `races`.
  explicit UninitializedReads(const RaceDetector& races) : races_(races) {}

  /// clang turns the copy of a struct into a load for each field, also for one that is unset. With
  /// this on, a load is excused if a neighbour that may be in the same struct is written.
  void expect_split_structs(bool expected) { splits_structs_ = expected; }

  void launch_begins(const LaunchShape& shape);

  void instruction_appears(const Instruction&) { is_suspect_.push_back(false); }

  void batch(Region& region, const AccessBatch& batch, const Instruction& instruction) {
    if (region.written != nullptr && !region.written->has_all_before(batch.end()))
      check_batch(region, batch, instruction);
  }

  void launch_ends(const Reporter& report);

  [[gnu::always_inline]] void access(const KernelAccess& access) {
    WrittenBytes* written = access.region.written;
    if (written == nullptr) return;
    const Mode mode = mode_of(access.kind);
    const bool reads = mode != Mode::write && access.kind != AccessKind::atomic_exchange;
    if (reads && !written->has_any(access.offset, access.bytes)) [[unlikely]]
      suspect(access.region, access.offset, access.bytes, access.instruction, races_.order().now());
    if (mode != Mode::read) written->add(access.offset, access.bytes);
  }

 private:
  struct Read {
    const Instruction* instruction;
    const Region* region;
    std::size_t offset;
    std::size_t bytes;
    Stamp stamp;
  };

  void check_batch(Region& region, const AccessBatch& batch, const Instruction& instruction);
  void suspect(Region& region, std::size_t offset, std::size_t bytes,
               const Instruction& instruction, Stamp stamp);

  const RaceDetector& races_;
  LaunchShape shape_;
  bool splits_structs_ = false;

  std::vector<bool> is_suspect_;  ///< By the instruction's number.
  std::vector<Read> reads_;
};

}  // namespace course::sim
