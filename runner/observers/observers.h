#pragma once

#include "observers/barrier_divergence.h"
#include "observers/batcher.h"
#include "observers/race_detector.h"
#include "observers/uninitialized_reads.h"

namespace course::sim {

/// Every analysis of a running kernel. A new one derives from Observer and is added here.
struct Observers {
  RaceDetector races;
  UninitializedReads uninitialized_reads{races};
  BarrierDivergence barrier_divergence;
  Batcher batcher{races, uninitialized_reads};

  /// Calls `event` with each observer.
  template <class Event>
  [[gnu::always_inline]] void tell(const Event& event) {
    event(batcher);
    event(races);
    event(uninitialized_reads);
    event(barrier_divergence);
  }

  /// Takes an access within the channel's region that did not extend its batch. `has_one_size` is
  /// false for an instruction such as a call of memcpy.
  [[gnu::always_inline]] void access(Channel& channel, AccessKind kind, Address address,
                                     std::size_t bytes, bool has_one_size,
                                     Scope scope = Scope::device) {
    Region& region = *channel.region;
    if (region.traffic != Traffic::mixed) {
      if (has_one_size && kind == AccessKind::read && batcher.take_read(channel, address, bytes))
        return;
      if (has_one_size && kind == AccessKind::write && batcher.take_write(channel, address, bytes))
        return;
      batcher.stop_batching(region);
    }
    if (channel.touched != nullptr) channel.touched->add(address, bytes);
    const KernelAccess access{kind, region, address - channel.begin, bytes, *channel.instruction,
                              scope};
    tell([&](auto& observer) __attribute__((always_inline)) { observer.access(access); });
  }
};

}  // namespace course::sim
