#pragma once

#include "observers/events.h"
#include "observers/shadow.h"
#include "observers/written_bytes.h"

namespace course::sim {

/// A __shared__ variable as it was declared.
struct SharedVariable {
  std::string name;
  std::size_t element_bytes = 0;        ///< 0 for dynamic shared memory, which has no one type.
  std::vector<std::size_t> dimensions;  ///< Of an array, outermost first.
};

struct Channel;

/// Which accesses a region has had since the launch began, or for shared memory since the last
/// barrier.
enum class Traffic { none, reads, rising_writes, mixed };

/// An allocation or a shared variable, for the length of one launch.
struct Region {
  Region(Extent extent, BufferId buffer, const SharedVariable* shared, WrittenBytes* written)
      : shadow(extent.bytes()), written(written), shared(shared), extent(extent), buffer(buffer) {}

  bool is_all_written() const { return written == nullptr || written->is_complete(); }

  Shadow shadow;
  WrittenBytes* written;         ///< Null if every byte counts as written.
  const SharedVariable* shared;  ///< Null for global memory.
  Extent extent;
  BufferId buffer;

  Traffic traffic = Traffic::none;
  Channel* writer = nullptr;         ///< The one that has the latest of the rising writes.
  std::size_t frontier = 0;          ///< The end of the rising writes before those of `writer`.
  std::vector<AccessBatch> batches;  ///< Those that are not in the shadow yet.
};

/// "`tile[3][5]` (shared memory)", or "element 7 of {buffer}" for elements of `access_bytes`.
Text element_name(const Region& region, std::size_t offset, std::size_t access_bytes);

/// "thread (3, 5) of block 2".
Text thread_name(const LaunchShape& shape, std::uint64_t block, int thread);

}  // namespace course::sim
