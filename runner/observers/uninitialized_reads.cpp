#include "observers/uninitialized_reads.h"

#include <algorithm>

#include "findings/kernel_kinds.h"

namespace course::sim {
namespace {

bool has_written_neighbour(const Region& region, std::size_t offset) {
  const std::size_t element = region.shared == nullptr ? 0 : region.shared->element_bytes;
  if (element > 0) return region.written->has_any(offset / element * element, element);
  constexpr std::size_t reach = 16;
  const std::size_t begin = offset - std::min(offset, reach);
  return region.written->has_any(begin, std::min(offset + reach, region.extent.bytes()) - begin);
}

}  // namespace

void UninitializedReads::launch_begins(const LaunchShape& shape) {
  shape_ = shape;
  is_suspect_.clear();
  reads_.clear();
}

void UninitializedReads::suspect(Region& region, std::size_t offset, std::size_t bytes,
                                 const Instruction& instruction, Stamp stamp) {
  if (is_suspect_[instruction.number] || (splits_structs_ && has_written_neighbour(region, offset)))
    return;
  // Some writes make no event: those of libraries, and a struct that g++ returns into memory.

  if (region.written->has_unseen_write(pointer_to(region.extent.begin), offset))
    return region.written->add_all();
  is_suspect_[instruction.number] = true;
  reads_.push_back({&instruction, &region, offset, bytes, stamp});
}

void UninitializedReads::check_batch(Region& region, const AccessBatch& batch,
                                     const Instruction& instruction) {
  WrittenBytes* written = region.written;

  if (batch.kind == AccessKind::read) {
    // Nothing has been written since the first of these reads.

    for (std::size_t i = 0; i < batch.count; ++i) {
      if (!written->has_any(batch.offset_of(i), batch.bytes))
        suspect(region, batch.offset_of(i), batch.bytes, instruction, batch.stamp_of(i));
    }
  } else if (batch.step == batch.bytes) {
    written->add(batch.offset, batch.count * batch.bytes);
  } else {
    for (std::size_t i = 0; i < batch.count; ++i) written->add(batch.offset_of(i), batch.bytes);
  }
}

void UninitializedReads::launch_ends(const Reporter& report) {
  for (const Read& read : reads_) {
    if (races_.reads_too_soon(*read.instruction)) continue;
    const bool is_shared = read.region->shared != nullptr;
    report(fault_of(is_shared ? kinds::unwritten_shared : kinds::unwritten_global,
                    {{"element", element_name(*read.region, read.offset, read.bytes)},
                     {"thread", thread_name(shape_, races_.order().block_of(read.stamp),
                                            thread_of(read.stamp))}},
                    {}, read.region->buffer),
           {read.instruction->frames});
  }
}

}  // namespace course::sim
