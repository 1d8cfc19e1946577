#pragma once

#include "observers/zeroed_memory.h"

namespace course::sim {

/// Which bytes of an allocation or a shared variable have been written, as one bit for each.
class WrittenBytes {
 public:
  /// What unwritten memory is filled with, where it is not zero. As an int or a float it is huge.
  static constexpr unsigned char dirt = 0x7E;

  /// The first `dirty_bytes` hold `dirt` until they are written, and the others hold zero.
  WrittenBytes(std::size_t bytes, std::size_t dirty_bytes)
      : bits_(zeroed_array<unsigned char>(bytes / 8 + 1)),
        bytes_(bytes),
        dirty_bytes_(dirty_bytes) {}

  bool is_complete() { return has_all_before(bytes_); }

  bool has_any(std::size_t offset, std::size_t bytes) const {
    if (offset < prefix_) return true;
    if (offset % 8 + bytes <= 8 && (bits_[offset / 8] & mask(offset, bytes)) != 0) return true;
    return has_any_slowly(offset, bytes);
  }

  void add(std::size_t offset, std::size_t bytes) {
    if (offset + bytes <= prefix_) return;
    if (offset % 8 + bytes > 8) return add_many(offset, bytes);
    bits_[offset / 8] |= mask(offset, bytes);
  }

  /// Whether every byte before `end` is in the set. Asking again is quick.
  bool has_all_before(std::size_t end) { return end <= prefix_ || extend_prefix() >= end; }

  void add_all() { prefix_ = bytes_; }
  void clear();

  /// Gives the bytes at `offset` the state of those at `source_offset`.
  void copy(std::size_t offset, const WrittenBytes& source, std::size_t source_offset,
            std::size_t bytes);

  /// Whether a byte near the offset has changed although it is not in the set. `memory` is the
  /// start of the allocation.
  bool has_unseen_write(const void* memory, std::size_t offset) const;

  /// An unseen write of zeros to zeros would leave no trace. So for the first kernel that gets the
  /// allocation, its start is filled with dirt. Returns false if that is not needed.
  bool begin_probe(void* memory);

  /// Puts the zeros back, unless there was an unseen write. Then every byte counts as written.
  void end_probe(void* memory);

 private:
  static constexpr std::size_t reach = 1 << 16;  ///< How far an unseen write is looked for.

  void fill_unwritten(void* memory, unsigned char value);
  static unsigned mask(std::size_t offset, std::size_t bytes) {
    return ((1U << bytes) - 1) << offset % 8;
  }
  bool has(std::size_t offset) const {
    return offset < prefix_ || (bits_[offset / 8] & mask(offset, 1)) != 0;
  }
  std::size_t extend_prefix();
  bool has_any_slowly(std::size_t offset, std::size_t bytes) const;
  void add_many(std::size_t offset, std::size_t bytes);
  void set_bits(std::size_t offset, std::size_t bytes);

  ZeroedArray<unsigned char> bits_;
  std::size_t bytes_;
  std::size_t dirty_bytes_;
  bool is_probed_ = false;
  std::size_t prefix_ = 0;  ///< All bytes before it are in the set, whatever their bits say.
};

}  // namespace course::sim
