#include "observers/vector_clock.h"

#include <array>
#include <bit>

namespace course::sim {

/// A Patricia tree. All keys below a node agree with its own key above its lowest `free_bits`.
struct VectorClock::Node {
  std::uint64_t key;
  int free_bits;  ///< 0 in a leaf.
  Stamp time;     ///< Of a leaf.
  std::array<Tree, 2> children;

  bool covers(std::uint64_t other) const { return (key ^ other) >> free_bits == 0; }
  std::size_t side_of(std::uint64_t other) const { return other >> (free_bits - 1) & 1; }
};

Stamp VectorClock::time_of(std::uint64_t key) const {
  const Node* node = root_.get();
  while (node != nullptr && node->free_bits > 0) node = node->children[node->side_of(key)].get();
  return node != nullptr && node->key == key ? node->time : 0;
}

void VectorClock::raise(std::uint64_t key, Stamp time) {
  if (time > time_of(key)) root_ = joined(root_, std::make_shared<Node>(Node{key, 0, time, {}}));
}

void VectorClock::join(const VectorClock& other) { root_ = joined(root_, other.root_); }

VectorClock::Tree VectorClock::joined(const Tree& a, const Tree& b) {
  if (a == b || b == nullptr) return a;
  if (a == nullptr) return b;
  if (a->free_bits < b->free_bits) return joined(b, a);
  if (!a->covers(b->key)) {
    Node parent{a->key, static_cast<int>(std::bit_width(a->key ^ b->key)), 0, {}};
    parent.children[parent.side_of(a->key)] = a;
    parent.children[parent.side_of(b->key)] = b;
    return std::make_shared<Node>(std::move(parent));
  }
  if (a->free_bits == 0) return a->time >= b->time ? a : b;
  std::array<Tree, 2> children = a->children;
  if (a->free_bits == b->free_bits) {
    children = {joined(children[0], b->children[0]), joined(children[1], b->children[1])};
    if (children != a->children && children == b->children) return b;
  } else {
    Tree& child = children[a->side_of(b->key)];
    child = joined(child, b);
  }
  if (children == a->children) return a;
  return std::make_shared<Node>(Node{a->key, a->free_bits, 0, std::move(children)});
}

}  // namespace course::sim
