#include "observers/zeroed_memory.h"

#include <sys/mman.h>

#include <cstdlib>

namespace course::sim {
namespace {

constexpr std::size_t least_mapped_bytes = 1 << 16;

}  // namespace

void* map_lazily(std::uint64_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void* allocate_zeroed(std::size_t bytes) {
  void* memory = bytes < least_mapped_bytes ? std::calloc(bytes, 1) : map_lazily(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void FreeZeroed::operator()(void* memory) const {
  if (bytes < least_mapped_bytes) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace course::sim
