#pragma once

#include <vector>

#include "observers/addresses.h"
#include "trace/trace.h"

namespace course::sim {

/// The bytes of one extent that one instruction touched. Most code walks forward, which costs a
/// comparison. Code that jumps about gets a bitmap: merging intervals is far slower.
class ByteSet {
 public:
  explicit ByteSet(Extent within) : within_(within) {}
  ByteSet(const ByteSet&) = delete;
  ByteSet& operator=(const ByteSet&) = delete;
  ~ByteSet();

  /// Adds the bytes only if they follow the last ones.
  bool add_next(Address address, size_t bytes) {
    if (address != run_.end) return false;
    total_ += bytes;
    run_.end += bytes;
    return true;
  }

  void add(Address address, size_t bytes) {
    total_ += bytes;
    if (address == run_.end) {
      run_.end += bytes;
    } else if (address < run_.begin || address + bytes > run_.end) {
      retire_run();
      run_ = {address, address + bytes};
    }
  }

  /// `count` accesses, each `step` after the one before.
  void add_steps(Address address, size_t bytes, std::ptrdiff_t step, size_t count);

  /// For bytes that are in the set already.
  void add_repeated(size_t bytes) { total_ += bytes; }

  /// Counting a byte each time that it was touched.
  std::uint64_t total() const { return total_; }

  std::vector<Span> spans();

 private:
  void retire_run();
  void mark(Extent run);
  size_t bitmap_bytes() const { return (within_.end - within_.begin) / 8 + 16; }

  Extent run_;
  std::uint64_t total_ = 0;
  Extent within_;
  std::vector<Extent> runs_;
  std::uint64_t* bitmap_ = nullptr;
  size_t first_word_ = SIZE_MAX;
  size_t last_word_ = 0;
};

}  // namespace course::sim
