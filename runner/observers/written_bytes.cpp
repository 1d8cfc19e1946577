#include "observers/written_bytes.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace course::sim {

void WrittenBytes::clear() {
  std::memset(bits_.get(), 0, bytes_ / 8 + 1);
  prefix_ = 0;
}

std::size_t WrittenBytes::extend_prefix() {
  while (prefix_ < bytes_ && has(prefix_))
    prefix_ += prefix_ % 8 == 0 && bits_[prefix_ / 8] == 0xFF ? 8 : 1;
  return prefix_ = std::min(prefix_, bytes_);
}

bool WrittenBytes::has_any_slowly(std::size_t offset, std::size_t bytes) const {
  for (std::size_t i = offset; i < offset + bytes; ++i) {
    if (has(i)) return true;
  }
  return false;
}

void WrittenBytes::add_many(std::size_t offset, std::size_t bytes) {
  if (offset > prefix_) return set_bits(offset, bytes);
  prefix_ = offset + bytes;
}

void WrittenBytes::set_bits(std::size_t offset, std::size_t bytes) {
  const std::size_t head = std::min(bytes, 8 - offset % 8);
  bits_[offset / 8] |= mask(offset, head);
  if (head == bytes) return;
  const std::size_t whole = (bytes - head) / 8;
  std::memset(&bits_[offset / 8 + 1], 0xFF, whole);
  bits_[offset / 8 + 1 + whole] |= mask(0, (bytes - head) % 8);
}

void WrittenBytes::copy(std::size_t offset, const WrittenBytes& source, std::size_t source_offset,
                        std::size_t bytes) {
  const std::size_t known =
      std::min(bytes, source.prefix_ - std::min(source.prefix_, source_offset));
  add(offset, known);
  if (known == bytes) return;
  if (const std::size_t first = offset + known; prefix_ > first)
    set_bits(first, std::exchange(prefix_, first) - first);
  for (std::size_t done = known; done < bytes;) {
    const std::size_t to = offset + done;
    const std::size_t from = source_offset + done;
    if (to % 8 == 0 && from % 8 == 0 && bytes - done >= 8) {
      const std::size_t whole = (bytes - done) / 8;
      std::memmove(&bits_[to / 8], &source.bits_[from / 8], whole);
      done += 8 * whole;
    } else {
      bits_[to / 8] = (bits_[to / 8] & ~mask(to, 1)) | (source.has(from) ? mask(to, 1) : 0);
      ++done;
    }
  }
}

bool WrittenBytes::has_unseen_write(const void* memory, std::size_t offset) const {
  const auto* values = static_cast<const unsigned char*>(memory);
  const std::size_t end = std::min(bytes_, offset + reach);
  for (std::size_t i = std::max(prefix_, offset - std::min(offset, reach)); i < end; ++i) {
    if (!has(i) && values[i] != (i < dirty_bytes_ ? dirt : 0)) return true;
  }
  return false;
}

bool WrittenBytes::begin_probe(void* memory) {
  if (std::exchange(is_probed_, true) || dirty_bytes_ > 0) return false;
  if (has_unseen_write(memory, 0)) add_all();
  if (is_complete()) return false;
  dirty_bytes_ = std::min(bytes_, reach);
  fill_unwritten(memory, dirt);
  return true;
}

void WrittenBytes::end_probe(void* memory) {
  if (has_unseen_write(memory, 0)) add_all();
  fill_unwritten(memory, 0);
  dirty_bytes_ = 0;
}

void WrittenBytes::fill_unwritten(void* memory, unsigned char value) {
  for (std::size_t i = extend_prefix(); i < dirty_bytes_; ++i) {
    if (!has(i)) static_cast<unsigned char*>(memory)[i] = value;
  }
}

}  // namespace course::sim
