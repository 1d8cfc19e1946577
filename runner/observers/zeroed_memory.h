#pragma once

#include <cstdint>
#include <memory>

namespace course::sim {

/// Zeroed pages that take no room until they are touched, or null.
void* map_lazily(std::uint64_t bytes);

struct FreeZeroed {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};

void* allocate_zeroed(std::size_t bytes);

/// An array that starts as zeros. A large one takes no room until it is touched.
template <class T>
using ZeroedArray = std::unique_ptr<T[], FreeZeroed>;

template <class T>
ZeroedArray<T> zeroed_array(std::size_t count) {
  const std::size_t bytes = count * sizeof(T[1]);
  return {static_cast<T*>(allocate_zeroed(bytes)), FreeZeroed{bytes}};
}

}  // namespace course::sim
