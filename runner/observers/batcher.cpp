#include "observers/batcher.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <utility>

namespace course::sim {

bool Batcher::take_write(Channel& channel, Address address, std::size_t bytes) {
  Region& region = *channel.region;
  if (region.traffic == Traffic::none) set_traffic(region, Traffic::rising_writes);
  if (region.traffic != Traffic::rising_writes) return false;
  const auto least_step = static_cast<std::ptrdiff_t>(bytes);
  if (channel.count() == 1 && channel.step_to(address) >= least_step) {
    channel.set_steps(address, races_.order().now());
  } else {
    if (Channel* last = std::exchange(region.writer, &channel)) tell_batch(*last);
    if (address - channel.begin < region.frontier) return false;
    channel.step = std::max(channel.step, least_step);
  }
  add(channel, address, bytes);
  return true;
}

void Batcher::list(Channel& channel) {
  channel.is_listed = true;
  channels_.push_back(&channel);
}

void Batcher::set_traffic(Region& region, Traffic traffic) {
  if (std::exchange(region.traffic, traffic) == Traffic::none && region.shared != nullptr)
    shared_regions_.push_back(&region);
}

/// Such reads add nothing: a write that races with them races with that block's too.
bool Batcher::repeats_an_earlier_block(const Channel& channel, Address address, std::size_t count) {
  constexpr std::size_t least_count = 8;
  if (count < least_count) return false;
  // The footprint's set stands for the instruction and the region.
  const std::array<std::uint64_t, 5> parts{launch_, address_of(channel.touched), address,
                                           static_cast<std::uint64_t>(channel.step), count};
  const std::uint64_t hash = XXH3_64bits(parts.data(), sizeof parts);
  KnownReads& known = known_reads_[hash % most_known_reads];
  const Stamp block_start = races_.order().block_start();
  if (known.hash == hash) return known.block_start != block_start;
  known = {hash, block_start};
  return false;
}

void Batcher::tell_batch(Channel& channel) {
  if (channel.count() == 0) return;
  Region& region = *channel.region;
  const AccessBatch batch = channel.take_batch();
  const Address address = channel.begin + batch.offset;
  if (batch.kind == AccessKind::write) {
    region.frontier = batch.end();
  } else if (channel.touched != nullptr &&
             repeats_an_earlier_block(channel, address, batch.count)) {
    return channel.touched->add_repeated(batch.count * batch.bytes);
  }
  if (channel.touched != nullptr)
    channel.touched->add_steps(address, batch.bytes, batch.step, batch.count);
  uninitialized_reads_.batch(region, batch, *channel.instruction);
  races_.batch(region, batch);
}

void Batcher::stop_batching(Region& region) {
  for (Channel* channel : channels_) {
    if (channel->region == &region) tell_batch(*channel);
  }
  races_.record_batches(region);
  set_traffic(region, Traffic::mixed);
}

void Batcher::close(Channel& channel) {
  tell_batch(channel);
  if (channel.region != nullptr && channel.region->writer == &channel)
    channel.region->writer = nullptr;
  if (std::exchange(channel.is_listed, false)) std::erase(channels_, &channel);
}

void Batcher::close_all() {
  for (Channel* channel : channels_) {
    tell_batch(*channel);
    channel->is_listed = false;
  }
  channels_.clear();
  // Whatever a block did to its shared memory before now is ordered before all that follows.
  for (Region* region : shared_regions_) {
    region->traffic = Traffic::none;
    region->frontier = 0;
    region->batches.clear();
  }
  shared_regions_.clear();
}

}  // namespace course::sim
