#include "analysis/spans.h"

#include <algorithm>

namespace course {
namespace {

/// The first byte of `span` at or after `address`, or UINT64_MAX.
std::uint64_t first_byte_from(const Span& span, std::uint64_t address) {
  if (address <= span.begin) return span.begin;
  if (address >= span.end()) return UINT64_MAX;
  if (span.count == 1) return address;
  const std::uint64_t into_run = (address - span.begin) % span.stride;
  return into_run < span.length ? address : address - into_run + span.stride;
}

bool spans_meet(const Span& a, const Span& b) {
  const std::uint64_t start = std::max(a.begin, b.begin);
  std::uint64_t stop = std::min(a.end(), b.end());
  // Equal strides repeat, so one period settles it: interleaved kernels cost nothing.
  if (a.count > 1 && b.count > 1 && a.stride == b.stride) stop = std::min(stop, start + a.stride);
  for (std::uint64_t address = start; address < stop;) {
    const std::uint64_t in_a = first_byte_from(a, address);
    if (in_a >= stop) return false;
    address = first_byte_from(b, in_a);
    if (address == in_a) return true;
  }
  return false;
}

}  // namespace

bool share_a_byte(const std::vector<Span>& a, const std::vector<Span>& b) {
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    if (spans_meet(a[i], b[j])) return true;
    ++(a[i].end() <= b[j].end() ? i : j);
  }
  return false;
}

void append_run(std::vector<Span>& spans, std::uint64_t begin, std::uint64_t length) {
  if (!spans.empty()) {
    Span& last = spans.back();
    if (last.count == 1 && last.end() == begin) {
      last.length += length;
      return;
    }
    if (last.length == length &&
        (last.count == 1 || begin == last.begin + last.count * last.stride)) {
      if (last.count == 1) last.stride = begin - last.begin;
      ++last.count;
      return;
    }
  }
  spans.push_back({begin, length});
}

}  // namespace course
