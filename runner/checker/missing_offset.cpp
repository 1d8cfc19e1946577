#include "checker/missing_offset.h"

#include <algorithm>
#include <map>

#include "analysis/races.h"
#include "findings/kinds.h"

namespace course::checker {
namespace {

/// A line whose copies in this direction all begin at one place in a larger array of the driver's.
std::optional<Location> line_without_offset(const Trace& trace, const Symbols& symbols,
                                            Direction direction) {
  std::map<Location, std::vector<const Access*>> host_ends;
  for (const Call& call : trace) {
    if (call.direction != direction || !call.maps_bytes) continue;
    const Access& on_host = call.accesses[direction == Direction::upload ? 0 : 1];
    const Buffer& buffer = symbols.buffers[on_host.buffer];
    const bool is_piece = symbols.location(buffer.site).line == 0 && on_host.bytes() < buffer.bytes;
    if (is_piece) host_ends[symbols.location(call.site)].push_back(&on_host);
  }
  for (const auto& [line, ends] : host_ends) {
    const std::uint64_t start = ends.front()->begin();
    const bool same_place = std::all_of(ends.begin(), ends.end(),
                                        [&](const Access* end) { return end->begin() == start; });
    if (line.line > 0 && ends.size() > 2 && same_place) return line;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> find_missing_offset(const Trace& trace, const Symbols& symbols) {
  if (const auto line = line_without_offset(trace, symbols, Direction::download)) {
    Finding finding = finding_of(kinds::downloads_overlap, {}, {*line});
    finding.subject = overlapping_downloads;
    return finding;
  }
  if (const auto line = line_without_offset(trace, symbols, Direction::upload))
    return finding_of(kinds::uploads_repeat, {}, {*line});
  return std::nullopt;
}

}  // namespace course::checker
