#include "sim/footprint.h"

namespace course::sim {

Footprint::AccessedBytes& Footprint::follow(Address instruction, Mode mode, Extent extent,
                                            BufferId buffer, Memory memory) {
  AccessedBytes& entry =
      entries_.try_emplace({mode, instruction, extent.begin, extent.end}, extent, buffer, memory)
          .first->second;
  set_slot(instruction, mode, extent, &entry.bytes);
  return entry;
}

void Footprint::ignore(Address instruction, Mode mode, Extent extent) {
  set_slot(instruction, mode, extent, nullptr);
}

void Footprint::set_slot(Address instruction, Mode mode, Extent extent, ByteSet* set) {
  const size_t index = slot_index(instruction, mode);
  if (slots_[index].key == 0) used_slots_.push_back(index);
  slots_[index] = {key(instruction, mode), extent, set};
}

Footprint::Summary Footprint::take() {
  Summary summary;
  for (auto& [where, entry] : entries_) {
    Access access{entry.buffer, std::get<Mode>(where), entry.site, entry.bytes.spans()};
    if (access.spans.empty()) continue;
    if (access.mode == Mode::read) summary.loaded_bytes += entry.bytes.total();
    if (entry.memory == Memory::device || entry.memory == Memory::managed) {
      summary.device_bytes += static_cast<double>(access.bytes());
    } else {
      (access.mode == Mode::read ? summary.host_bytes_read : summary.host_bytes_written) +=
          static_cast<double>(entry.bytes.total());
    }
    summary.accesses.push_back(std::move(access));
  }
  entries_.clear();
  for (const size_t index : used_slots_) slots_[index] = {};
  used_slots_.clear();
  return summary;
}

}  // namespace course::sim
