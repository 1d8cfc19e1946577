// The user's executable as it lies in memory.
#pragma once

#include <cstdint>
#include <vector>

namespace course::sim {

using Address = std::uintptr_t;

template <class T>
Address address_of(const volatile T* pointer) {
  return reinterpret_cast<Address>(pointer);
}

inline void* pointer_to(Address address) { return reinterpret_cast<void*>(address); }

struct Extent {
  Address begin = 0;
  Address end = 0;

  bool contains(Address address) const { return address - begin < end - begin; }
};

struct Image {
  Extent code;
  Extent variables;               ///< Its writable globals.
  std::vector<Extent> constants;  ///< Of the executable and of its libraries.
  Extent thread_locals;           ///< Of the calling thread. __shared__ variables live here.
};

const Image& image();

/// The calls that led here, as far as they are in the executable, innermost first.
std::vector<std::uint64_t> user_frames();

}  // namespace course::sim
