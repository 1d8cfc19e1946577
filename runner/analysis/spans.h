#pragma once

#include <vector>

#include "trace/trace.h"

namespace course {

/// Whether two lists of spans, each as an Access holds them, have a byte in common.
bool share_a_byte(const std::vector<Span>& a, const std::vector<Span>& b);

/// Appends a run of bytes that begins at or after the end of `spans`, extending the last span where
/// the run continues its pattern.
void append_run(std::vector<Span>& spans, std::uint64_t begin, std::uint64_t length);

/// Whether the access is one unbroken run of bytes.
inline bool is_contiguous(const Access& access) {
  return access.spans.size() == 1 && access.spans[0].count == 1;
}

}  // namespace course
