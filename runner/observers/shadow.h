// The race detector's record of past accesses.
#pragma once

#include <array>
#include <deque>
#include <unordered_map>
#include <vector>

#include "observers/stamp.h"
#include "observers/zeroed_memory.h"

namespace course::sim {

/// Accesses that conflict with the same others share a plane of the shadow.
enum class Plane { read, write, volatile_read, flag, atomic, block_atomic };
constexpr int plane_count = 6;

constexpr unsigned bit_of(Plane plane) { return 1U << static_cast<int>(plane); }

constexpr std::size_t cells_per_page = 256;
using ShadowPage = std::array<History, cells_per_page>;

class ShadowPages;

/// A History for each plane and each cell of one region. A cell is as wide as the narrowest access
/// so far. Pages of cells exist only where the region was touched, and one that is no longer in use
/// is packed: neighbouring threads mostly use neighbouring cells, so its stamps rise in even steps.
class Shadow {
 public:
  /// Stands for a page that is packed.
  static inline ShadowPage packed_page;

  explicit Shadow(std::size_t bytes) : bytes_(bytes) {}
  Shadow(const Shadow&) = delete;
  Shadow& operator=(const Shadow&) = delete;
  ~Shadow();

  /// Whether the access is exactly one cell, and only plain reads and writes have been recorded.
  bool is_plain_cell(std::size_t offset, std::size_t bytes) const {
    return bytes == plain_cell_bytes_ && offset % bytes == 0;
  }

  /// Null if nothing is recorded there, or else an open page or `packed_page`.
  ShadowPage* page_of(Plane plane, std::size_t cell) const { return slots_[slot_of(plane, cell)]; }

  /// Narrows the cells so that the access covers whole ones, and notes the plane as used.
  void prepare(ShadowPages& pages, Plane plane, std::size_t offset, std::size_t bytes);

  /// Opens the cell's page if need be. The reference holds until pages are packed or narrowed.
  History& at(Plane plane, std::size_t cell) {
    ShadowPage* page = page_of(plane, cell);
    if (page == nullptr || page == &packed_page) page = &open(slot_of(plane, cell));
    return (*page)[cell % cells_per_page];
  }

  History find(Plane plane, std::size_t cell) {
    return page_of(plane, cell) == nullptr ? History{} : at(plane, cell);
  }

  std::size_t cell_bytes() const { return cell_bytes_; }
  unsigned used_planes() const { return used_planes_; }

 private:
  friend class ShadowPages;

  /// `count` cells that begin with `first`, and differ from one to the next by `step`.
  struct Run {
    History first;
    History step;
    std::size_t count;
  };
  struct Packed {
    std::vector<Run> runs;
    int times = 0;
  };

  static std::size_t slot_of(Plane plane, std::size_t cell) {
    return cell / cells_per_page * plane_count + static_cast<std::size_t>(plane);
  }
  static void unpack(const std::vector<Run>& runs, ShadowPage& page);
  ShadowPage& open(std::size_t slot);
  void pack(std::size_t slot);
  void narrow_to(std::size_t cell_bytes);

  std::size_t plain_cell_bytes_ = 0;
  ZeroedArray<ShadowPage*> slots_;
  std::size_t cell_bytes_ = 0;
  unsigned used_planes_ = 0;
  std::size_t bytes_;
  ShadowPages* pages_ = nullptr;
  std::vector<std::size_t> used_slots_;
  std::unordered_map<std::size_t, Packed> packed_;
};

/// Lends pages to the shadows of a launch, and has the oldest ones packed.
class ShadowPages {
 public:
  /// Call it between blocks.
  void pack_old_pages();

  /// Call it before the shadows of a launch are destroyed.
  void forget_shadows();

  std::size_t bytes_in_use() const { return (all_.size() - free_.size()) * sizeof(ShadowPage); }

 private:
  friend class Shadow;

  struct Loan {
    Shadow* shadow;
    std::size_t slot;
    std::size_t cell_bytes;  ///< The slot means nothing once the cells have been narrowed.
  };

  ShadowPage& take();

  std::deque<ShadowPage> all_;
  std::vector<ShadowPage*> free_;
  std::deque<Loan> new_loans_;
  std::deque<Loan> repeated_loans_;  ///< Of pages that were packed too soon. They get more time.
};

}  // namespace course::sim
