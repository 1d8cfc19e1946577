#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace course {

/// A value for each of some disjoint half-open address ranges.
template <class Value>
class RangeMap {
 public:
  using Address = std::uint64_t;

  /// Calls visit(begin, end, value) for the part of each piece that lies in [begin, end), in
  /// ascending order, until it returns false.
  template <class Visit>
  void scan(Address begin, Address end, const Visit& visit) const {
    auto piece = pieces_.upper_bound(begin);
    if (piece != pieces_.begin() && std::prev(piece)->second.end > begin) --piece;
    for (; piece != pieces_.end() && piece->first < end; ++piece) {
      const Piece& found = piece->second;
      if (!visit(std::max(begin, piece->first), std::min(end, found.end), found.value)) return;
    }
  }

  bool overlaps(Address begin, Address end) const {
    bool found = false;
    scan(begin, end, [&](Address, Address, const Value&) { return !(found = true); });
    return found;
  }

  void erase(Address begin, Address end) {
    split_at(begin);
    split_at(end);
    pieces_.erase(pieces_.lower_bound(begin), pieces_.lower_bound(end));
  }

  void assign(Address begin, Address end, Value value) {
    if (begin >= end) return;
    erase(begin, end);
    pieces_.emplace(begin, Piece{end, std::move(value)});
  }

 private:
  struct Piece {
    Address end;
    Value value;
  };

  void split_at(Address address) {
    const auto next = pieces_.lower_bound(address);
    if (next == pieces_.begin()) return;
    Piece& before = std::prev(next)->second;
    if (before.end <= address) return;
    pieces_.emplace_hint(next, address, before);
    before.end = address;
  }

  std::map<Address, Piece> pieces_;
};

}  // namespace course
