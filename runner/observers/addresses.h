#pragma once

#include <cstdint>
#include <vector>

namespace course::sim {

using Address = std::uintptr_t;

/// Addresses of code in the user's executable, innermost call first.
using Frames = std::vector<std::uint64_t>;

template <class T>
Address address_of(const volatile T* pointer) {
  return reinterpret_cast<Address>(pointer);
}

inline void* pointer_to(Address address) { return reinterpret_cast<void*>(address); }

struct Extent {
  Address begin = 0;
  Address end = 0;

  std::uint64_t bytes() const { return end - begin; }
  bool contains(Address address) const { return address - begin < end - begin; }
  bool contains(Address address, std::uint64_t count) const {
    return contains(address) && count <= end - address;
  }
};

}  // namespace course::sim
