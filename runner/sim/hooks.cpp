// The user's code is compiled with -fsanitize=thread but linked to these in place of libtsan, so
// each of its loads and stores comes through here. The names and signatures are the compilers'.
#include "sim/block.h"
#include "sim/include/course_sim/device_functions.h"
#include "sim/launch.h"
#include "sim/threads.h"
#include "sim/watcher.h"

using namespace course;
using namespace course::sim;

#define CALLER address_of(__builtin_return_address(0))

namespace {

/// Older reductions count on a warp running in step over volatile shared memory. On the host, a
/// volatile may be a flag that a host function sets.
void watch_volatile(Address instruction, Mode mode, const void* pointer, size_t bytes) {
  if (here.context == Context::kernel && is_shared_memory(address_of(pointer))) return take_turns();
  note_synchronization(pointer);
  watch(instruction, mode, pointer, bytes);
}

template <class T>
void before_atomic(Address instruction, const volatile T* pointer) {
  note_synchronization(pointer);
  watch(instruction, Mode::atomic, pointer, sizeof(T));
}

}  // namespace

void course_sim::atomic_access(void* address, size_t bytes) {
  watch(CALLER, Mode::atomic, address, bytes);
}

extern "C" {

void __sanitizer_cov_trace_pc() { ++here.basic_blocks; }

void __tsan_init() {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}
void __tsan_vptr_read(void**) {}
void __tsan_vptr_update(void**, void*) {}
void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}
void __tsan_read_range(void* p, size_t bytes) { watch(CALLER, Mode::read, p, bytes); }
void __tsan_write_range(void* p, size_t bytes) { watch(CALLER, Mode::write, p, bytes); }

#define ACCESS_HOOKS(prefix, bytes)                                                     \
  void __tsan_##prefix##read##bytes(void* p) { watch(CALLER, Mode::read, p, bytes); }   \
  void __tsan_##prefix##write##bytes(void* p) { watch(CALLER, Mode::write, p, bytes); } \
  void __tsan_##prefix##volatile_read##bytes(void* p) {                                 \
    watch_volatile(CALLER, Mode::read, p, bytes);                                       \
  }                                                                                     \
  void __tsan_##prefix##volatile_write##bytes(void* p) {                                \
    watch_volatile(CALLER, Mode::write, p, bytes);                                      \
  }
#define SIZED_HOOKS(bytes) ACCESS_HOOKS(, bytes) ACCESS_HOOKS(unaligned_, bytes)
SIZED_HOOKS(1)
SIZED_HOOKS(2)
SIZED_HOOKS(4)
SIZED_HOOKS(8)
SIZED_HOOKS(16)

#define UPDATE_HOOK(bits, name, builtin)                                                           \
  uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* p, uint##bits##_t v, int) { \
    before_atomic(CALLER, p);                                                                      \
    return builtin(p, v, __ATOMIC_SEQ_CST);                                                        \
  }
#define EXCHANGE_HOOK(bits, strength)                                                              \
  int __tsan_atomic##bits##_compare_exchange_##strength(                                           \
      volatile uint##bits##_t* p, uint##bits##_t* expected, uint##bits##_t v, int, int) {          \
    before_atomic(CALLER, p);                                                                      \
    return __atomic_compare_exchange_n(p, expected, v, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
  }
#define ATOMIC_HOOKS(bits)                                                               \
  uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t* p, int) {     \
    before_atomic(CALLER, p);                                                            \
    return __atomic_load_n(p, __ATOMIC_SEQ_CST);                                         \
  }                                                                                      \
  void __tsan_atomic##bits##_store(volatile uint##bits##_t* p, uint##bits##_t v, int) {  \
    before_atomic(CALLER, p);                                                            \
    __atomic_store_n(p, v, __ATOMIC_SEQ_CST);                                            \
  }                                                                                      \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                             \
      volatile uint##bits##_t* p, uint##bits##_t expected, uint##bits##_t v, int, int) { \
    before_atomic(CALLER, p);                                                            \
    return __sync_val_compare_and_swap(p, expected, v);                                  \
  }                                                                                      \
  EXCHANGE_HOOK(bits, strong)                                                            \
  EXCHANGE_HOOK(bits, weak)                                                              \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                       \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                       \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                       \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                       \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                         \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)
ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

}  // extern "C"
