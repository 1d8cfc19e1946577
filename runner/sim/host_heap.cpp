#include "sim/host_heap.h"

#include <map>
#include <mutex>

#include "sim/runtime.h"

extern "C" void __libc_free(void*);
extern "C" void* __libc_realloc(void*, size_t);

namespace course::sim {
namespace {

// Libraries free memory before this one is set up and after it is torn down, so neither variable
// needs a constructor or a destructor.
constinit std::mutex heap_mutex;
constinit std::map<Address, size_t>* heap_blocks = nullptr;

/// Holds the lock. The map's own nodes are freed in the runtime's context, so they do not come back
/// here.
class InsideHeap {
 public:
  InsideHeap() : outer_(std::exchange(here.context, Context::runtime)) {
    if (heap_blocks == nullptr) heap_blocks = new std::map<Address, size_t>;
  }
  InsideHeap(const InsideHeap&) = delete;
  InsideHeap& operator=(const InsideHeap&) = delete;
  ~InsideHeap() { here.context = outer_; }

 private:
  std::scoped_lock<std::mutex> lock_{heap_mutex};
  Context outer_;
};

void forget_heap_block(void* block) {
  if (block == nullptr || here.context == Context::runtime) return;
  const InsideHeap inside;
  heap_blocks->erase(address_of(block));
}

}  // namespace

void* note_heap_block(void* block, size_t bytes) {
  // The nodes of a large list or tree would slow the program down, and are not copied as arrays.
  constexpr size_t many_blocks = 10'000;
  constexpr size_t small_block = 256;
  if (block == nullptr || here.context == Context::runtime) return block;
  const InsideHeap inside;
  if (bytes >= small_block || heap_blocks->size() < many_blocks)
    (*heap_blocks)[address_of(block)] = bytes;
  return block;
}

std::optional<size_t> room_on_heap(Address address) {
  const InsideHeap inside;
  const auto next = heap_blocks->upper_bound(address);
  if (next == heap_blocks->begin()) return std::nullopt;
  const Address end = std::prev(next)->first + std::prev(next)->second;
  return address <= end ? std::optional(end - address) : std::nullopt;
}

}  // namespace course::sim

using namespace course::sim;

// These two replace libc's for the whole process. A block that a library freed unseen would leave a
// wrong size behind.

void free(void* block) noexcept {
  forget_heap_block(block);
  __libc_free(block);
}

void* realloc(void* block, size_t bytes) noexcept {
  forget_heap_block(block);
  return note_heap_block(__libc_realloc(block, bytes), bytes);
}
