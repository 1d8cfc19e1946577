// Most accesses cannot be part of a race yet: their region has only been read, or only been written
// at rising offsets. Those are merely counted while they keep to even steps, and are told in
// batches. The first access that ends this state has the batches recorded, and is then checked like
// any other.
#pragma once

#include <bit>
#include <cstdlib>
#include <utility>

#include "observers/byte_set.h"
#include "observers/uninitialized_reads.h"

namespace course::sim {

/// The way from one instruction to one region, with the batch that is being collected on it.
struct Channel {
  Address next_address = 0;
  Stamp next_stamp = 0;  ///< 0 unless a batch is open.
  std::ptrdiff_t step = 0;
  Stamp stamp_step = 0;
  std::ptrdiff_t room = 0;   ///< For how many more steps, at least, the batch stays in its region.
  std::ptrdiff_t limit = 0;  ///< The sum of `room` and the number of accesses in the batch.
  Address begin = 0;         ///< Of the region.
  std::size_t bytes = 0;
  Region* region = nullptr;
  ByteSet* touched = nullptr;  ///< Gets every access. It may be null.
  Instruction* instruction = nullptr;
  std::uint32_t access_bytes = 0;
  bool is_listed = false;

  std::size_t count() const { return limit - room; }

  /// Adds the access to the batch if it is the one that comes next.
  [[gnu::always_inline]] bool extend(Address address, Stamp now) {
    if (address != next_address || now != next_stamp || room == 0) [[unlikely]]
      return false;
    next_address += step;
    next_stamp += stamp_step;
    --room;
    return true;
  }

  /// Adds an access that is the first of its batch, or for which the steps have been set.
  [[gnu::always_inline]] void add(Address address, std::size_t size, Stamp now) {
    next_address = address + step;
    next_stamp = now + stamp_step;
    access_bytes = static_cast<std::uint32_t>(size);
    const std::size_t before = count();
    const std::size_t ahead = step < 0 ? address - begin : begin + bytes - size - address;
    // A shift is much quicker than a division, and rounds the right way.
    const std::size_t stride = std::abs(step);
    room = step == 0 ? INT32_MAX : static_cast<std::ptrdiff_t>(ahead >> std::bit_width(stride - 1));
    limit = room + static_cast<std::ptrdiff_t>(before) + 1;
  }

  /// From the batch's last access.
  std::ptrdiff_t step_to(Address address) const {
    return static_cast<std::ptrdiff_t>(address - next_address) + step;
  }

  /// The second access of a batch sets its steps.
  void set_steps(Address address, Stamp now) {
    stamp_step += now - next_stamp;
    step = step_to(address);
  }

  /// Leaves the batch empty. Its steps stay, as the best guess for the next one.
  [[gnu::always_inline]] AccessBatch take_batch() {
    const std::size_t taken = count();
    limit = room;
    const Stamp stamp = std::exchange(next_stamp, 0) - taken * stamp_step;
    return {next_address - taken * step - begin,
            step,
            stamp | instruction->number,
            stamp_step,
            taken,
            access_bytes,
            instruction->kind};
  }
};

class Batcher : public Observer {
 public:
  Batcher(RaceDetector& races, UninitializedReads& uninitialized_reads)
      : races_(races), uninitialized_reads_(uninitialized_reads) {}

  // These two are for a plain access that `extend` refused, of an instruction whose accesses have
  // one size. If they return false, the access has to be told by itself.

  bool take_write(Channel& channel, Address address, std::size_t bytes);

  [[gnu::always_inline]] bool take_read(Channel& channel, Address address, std::size_t bytes) {
    Region& region = *channel.region;
    if (region.traffic == Traffic::none) set_traffic(region, Traffic::reads);
    if (region.traffic != Traffic::reads) return false;
    if (channel.count() == 1) {
      channel.set_steps(address, races_.order().now());
    } else if (channel.count() > 0 && channel.touched == nullptr && region.is_all_written()) {
      races_.batch(region, channel.take_batch());  // The usual case for a tile, in short.
    } else {
      tell_batch(channel);
    }
    add(channel, address, bytes);
    return true;
  }

  /// Comes before an access that is told by itself.
  void stop_batching(Region& region);

  /// Tells the channel's batch, so that the channel may be moved or changed.
  void close(Channel& channel);

  void launch_begins(const LaunchShape&) { ++launch_; }
  void barrier_released() { close_all(); }
  void block_ends() { close_all(); }
  void launch_ends(const Reporter&) { close_all(); }

 private:
  /// A hash of a batch of reads without its stamps, and the first block that made such a batch.
  struct KnownReads {
    std::uint64_t hash;
    Stamp block_start;
  };
  static constexpr std::size_t most_known_reads = 1 << 19;

  [[gnu::always_inline]] void add(Channel& channel, Address address, std::size_t bytes) {
    channel.add(address, bytes, races_.order().now());
    if (!channel.is_listed) list(channel);
  }

  void list(Channel& channel);
  bool repeats_an_earlier_block(const Channel& channel, Address address, std::size_t count);
  void set_traffic(Region& region, Traffic traffic);
  void tell_batch(Channel& channel);
  void close_all();

  RaceDetector& races_;
  UninitializedReads& uninitialized_reads_;
  std::uint64_t launch_ = 0;
  ZeroedArray<KnownReads> known_reads_ = zeroed_array<KnownReads>(most_known_reads);
  std::vector<Channel*> channels_;       ///< Every one with an open batch is here.
  std::vector<Region*> shared_regions_;  ///< Those with any traffic.
};

}  // namespace course::sim
