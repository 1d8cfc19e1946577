#pragma once

#include <array>
#include <map>
#include <tuple>

#include "observers/byte_set.h"

namespace course::sim {

/// What one host thread, kernel or host function has touched since it was last asked.
class Footprint {
 public:
  /// The quickest way, for an access that is ignored or that follows the instruction's last one. If
  /// it returns false, call `add_known`.
  [[gnu::always_inline]] bool add_next(Address instruction, Mode mode, Address address,
                                       size_t bytes) {
    const Slot* slot = slot_for(instruction, mode, address, bytes);
    return slot != nullptr && (slot->set == nullptr || slot->set->add_next(address, bytes));
  }

  /// False if the instruction is new or has moved to other memory: then call `follow` or `ignore`.
  bool add_known(Address instruction, Mode mode, Address address, size_t bytes) {
    const Slot* slot = slot_for(instruction, mode, address, bytes);
    if (slot != nullptr && slot->set != nullptr) slot->set->add(address, bytes);
    return slot != nullptr;
  }

  struct AccessedBytes {
    AccessedBytes(Extent extent, BufferId buffer, Memory memory)
        : bytes(extent), buffer(buffer), memory(memory) {}
    ByteSet bytes;
    BufferId buffer;
    Memory memory;
    SiteId site = 0;
  };

  /// From now on, records what the instruction does within `extent`.
  AccessedBytes& follow(Address instruction, Mode mode, Extent extent, BufferId buffer,
                        Memory memory);
  void ignore(Address instruction, Mode mode, Extent extent);

  struct Summary {
    std::vector<Access> accesses;
    double device_bytes = 0;  ///< Each once, as caches serve the repeats.
    double host_bytes_read = 0;
    double host_bytes_written = 0;
    std::uint64_t loaded_bytes = 0;  ///< Repeats included.
  };
  /// Everything so far, leaving the footprint empty.
  Summary take();

  bool empty() const { return entries_.empty(); }

 private:
  struct Slot {
    Address key = 0;
    Extent extent;
    ByteSet* set = nullptr;
  };
  static constexpr size_t slot_count = 1024;

  static Address key(Address instruction, Mode mode) {
    return instruction * 4 + static_cast<Address>(mode);
  }
  static size_t slot_index(Address instruction, Mode mode) {
    return (instruction + static_cast<Address>(mode)) % slot_count;
  }
  [[gnu::always_inline]] const Slot* slot_for(Address instruction, Mode mode, Address address,
                                              size_t bytes) const {
    const Slot& slot = slots_[slot_index(instruction, mode)];
    const bool fits = slot.key == key(instruction, mode) && address >= slot.extent.begin &&
                      address + bytes <= slot.extent.end;
    return fits ? &slot : nullptr;
  }
  void set_slot(Address instruction, Mode mode, Extent extent, ByteSet* set);

  std::array<Slot, slot_count> slots_;
  std::vector<size_t> used_slots_;
  std::map<std::tuple<Mode, Address, Address, Address>, AccessedBytes> entries_;
};

}  // namespace course::sim
