#pragma once

#include <memory>

#include "observers/stamp.h"

namespace course::sim {

/// A time for each of very many keys, 0 unless it was raised. Copies share their parts, so a clock
/// that a million threads hand on, each adding itself, is never copied whole.
class VectorClock {
 public:
  bool empty() const { return root_ == nullptr; }
  Stamp time_of(std::uint64_t key) const;
  void raise(std::uint64_t key, Stamp time);

  /// Takes the later time for every key.
  void join(const VectorClock& other);

 private:
  struct Node;
  using Tree = std::shared_ptr<const Node>;

  static Tree joined(const Tree& a, const Tree& b);

  Tree root_;
};

}  // namespace course::sim
