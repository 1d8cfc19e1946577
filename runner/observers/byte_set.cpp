#include "observers/byte_set.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "analysis/spans.h"
#include "observers/zeroed_memory.h"

namespace course::sim {

ByteSet::~ByteSet() {
  if (bitmap_ != nullptr) munmap(bitmap_, bitmap_bytes());
}

void ByteSet::add_steps(Address address, size_t bytes, std::ptrdiff_t step, size_t count) {
  const size_t total = total_ + count * bytes;
  if (static_cast<size_t>(step) <= bytes) {
    add(address, (count - 1) * step + bytes);
  } else {
    for (size_t i = 0; i < count; ++i) add(address + i * step, bytes);
  }
  total_ = total;
}

void ByteSet::retire_run() {
  constexpr size_t most_runs = 512;
  if (run_.end == 0) return;
  if (bitmap_ != nullptr) return mark(run_);
  runs_.push_back(run_);
  if (runs_.size() < most_runs) return;
  bitmap_ = static_cast<std::uint64_t*>(map_lazily(bitmap_bytes()));
  if (bitmap_ == nullptr) return;
  for (const Extent run : std::exchange(runs_, {})) mark(run);
}

void ByteSet::mark(Extent run) {
  const size_t end = run.end - within_.begin;
  size_t bit = run.begin - within_.begin;
  first_word_ = std::min(first_word_, bit / 64);
  last_word_ = std::max(last_word_, (end - 1) / 64);
  while (bit < end) {
    const size_t count = std::min(64 - bit % 64, end - bit);
    bitmap_[bit / 64] |= ~std::uint64_t{0} >> (64 - count) << bit % 64;
    bit += count;
  }
}

std::vector<Span> ByteSet::spans() {
  retire_run();
  run_ = {};
  std::vector<Span> spans;
  Extent open;
  const auto extend = [&](Extent run) {
    if (run.begin > open.end) {
      if (open.end != 0) append_run(spans, open.begin, open.end - open.begin);
      open.begin = run.begin;
    }
    open.end = std::max(open.end, run.end);
  };
  std::sort(runs_.begin(), runs_.end(), [](Extent a, Extent b) { return a.begin < b.begin; });
  for (const Extent run : runs_) extend(run);
  for (size_t word = first_word_; word <= last_word_; ++word) {
    for (std::uint64_t bits = bitmap_[word]; bits != 0;) {
      const int first = std::countr_zero(bits);
      const int end = first + std::countr_one(bits >> first);
      extend({within_.begin + word * 64 + first, within_.begin + word * 64 + end});
      bits = end == 64 ? 0 : bits >> end << end;
    }
  }
  extend({UINTPTR_MAX, UINTPTR_MAX});
  return spans;
}

}  // namespace course::sim
