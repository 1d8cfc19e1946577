// The user's code is compiled with -fsanitize=thread but linked to these in place of libtsan, so
// each of its loads and stores comes through here. The names and signatures are the compilers'.
#include "sim/host_flags.h"
#include "sim/kernel_memory.h"
#include "sim/thread_waits.h"
#include "sim/threads.h"
#include "sim/watcher.h"

using namespace course;
using namespace course::sim;

#define CALLER address_of(__builtin_return_address(0))

namespace {

// These two are not inlined, so that the usual cases of a hook need not save a register.

template <AccessKind kind, size_t bytes>
[[gnu::noinline]] void access_in_kernel(Address address, Address instruction) {
  watch_in_kernel(instruction, kind, address, bytes, true);
}

template <AccessKind kind, size_t bytes>
[[gnu::noinline]] void access_on_host(Address address, Address instruction) {
  watch_on_host(instruction, mode_of(kind), address, bytes);
}

template <AccessKind kind, size_t bytes>
[[gnu::always_inline]] inline void plain_access(Address instruction, const void* pointer) {
  const Address address = address_of(pointer);
  if (here.context != Context::kernel) [[unlikely]] {
    if (here.context != Context::runtime && here.footprint != nullptr &&
        here.footprint->add_next(instruction, mode_of(kind), address, bytes))
      return;
    return access_on_host<kind, bytes>(address, instruction);
  }
  if (extend_batch(instruction, kind, address)) [[likely]]
    return;
  if (is_watching && !thread_stacks.contains(address))
    access_in_kernel<kind, bytes>(address, instruction);
}

/// On the host, a volatile or an atomic may be a flag that a host function or a thread sets.
void synchronizing_access(Address instruction, AccessKind kind, const volatile void* pointer,
                          size_t bytes, Mode on_host, FlagUse use, Scope scope = Scope::device) {
  if (here.context == Context::kernel)
    return watch_synchronizing(instruction, kind, address_of(pointer), bytes, scope);
  note_synchronization(pointer, use, on_host == Mode::atomic ? bytes : 0);
  if (kind == AccessKind::volatile_read) {
    look_for_signal(pointer);
  } else {
    send_signal(pointer);
  }
  watch(instruction, on_host, pointer, bytes);
}

void volatile_access(Address instruction, AccessKind kind, const void* pointer, size_t bytes) {
  synchronizing_access(
      instruction, kind, pointer, bytes, mode_of(kind),
      kind == AccessKind::volatile_write ? FlagUse::only_writes : FlagUse::may_read);
}

/// An atomic of C++. Every order but the relaxed one includes a fence.
template <class T>
void before_atomic(Address instruction, AccessKind kind, const volatile T* pointer, int order,
                   FlagUse use = FlagUse::may_read) {
  if (kind != AccessKind::volatile_read && order != __ATOMIC_RELAXED) course_sim::fence(false);
  synchronizing_access(instruction, kind, pointer, sizeof(T), Mode::atomic, use);
}

/// The load is repeated if a host function used a flag meanwhile, so that the wait is recorded.
template <class T>
T load_atomic(Address instruction, const volatile T* pointer, int order) {
  const bool is_on_host = here.context == Context::host;
  while (true) {
    const std::uint64_t signals = signals_so_far();
    if (const auto earlier =
            is_on_host ? earlier_value_of(address_of(pointer), sizeof(T)) : std::nullopt)
      return static_cast<T>(*earlier);
    before_atomic(instruction, AccessKind::volatile_read, pointer, order);
    const T value = __atomic_load_n(pointer, __ATOMIC_SEQ_CST);
    if (!is_on_host || signals_so_far() == signals) return value;
  }
}

/// An update cannot be repeated, so here such a wait is recorded afterwards.
template <class T, class Update>
auto update_atomic(Address instruction, AccessKind kind, const volatile T* pointer, int order,
                   const Update& update) {
  const std::uint64_t signals = signals_so_far();
  before_atomic(instruction, kind, pointer, order);
  const auto result = update();
  if (here.context == Context::host && signals_so_far() != signals) note_synchronization(pointer);
  return result;
}

/// What the compilers pass to the handler of -fsanitize=alignment.
struct AlignmentCheck {
  const char* file;
  std::uint32_t line;
  std::uint32_t column;
  const void* type;
  unsigned char alignment_log2;
};

}  // namespace

void course_sim::atomic_access(const void* caller, void* address, size_t bytes, Atomic form,
                               bool is_block_only) {
  constexpr std::array kinds{AccessKind::atomic_update, AccessKind::atomic_exchange,
                             AccessKind::atomic_compare};
  synchronizing_access(address_of(caller), kinds[static_cast<size_t>(form)], address, bytes,
                       Mode::atomic, FlagUse::may_read,
                       is_block_only ? Scope::block : Scope::device);
}

extern "C" {

void __ubsan_handle_type_mismatch_v1(const AlignmentCheck* check, Address address) {
  if (here.context == Context::kernel)
    refuse_misaligned(address, size_t{1} << check->alignment_log2);
}

void __sanitizer_cov_trace_pc() { ++here.basic_blocks; }

void __tsan_init() {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}
void __tsan_vptr_read(void**) {}
void __tsan_vptr_update(void**, void*) {}
void __tsan_atomic_thread_fence(int) {
  course_sim::fence(false);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __tsan_atomic_signal_fence(int) {}
void __tsan_read_range(void* p, size_t bytes) { watch(CALLER, Mode::read, p, bytes); }
void __tsan_write_range(void* p, size_t bytes) { watch(CALLER, Mode::write, p, bytes); }

#define ACCESS_HOOKS(prefix, bytes)                                                                \
  void __tsan_##prefix##read##bytes(void* p) { plain_access<AccessKind::read, bytes>(CALLER, p); } \
  void __tsan_##prefix##write##bytes(void* p) {                                                    \
    plain_access<AccessKind::write, bytes>(CALLER, p);                                             \
  }                                                                                                \
  void __tsan_##prefix##volatile_read##bytes(void* p) {                                            \
    volatile_access(CALLER, AccessKind::volatile_read, p, bytes);                                  \
  }                                                                                                \
  void __tsan_##prefix##volatile_write##bytes(void* p) {                                           \
    volatile_access(CALLER, AccessKind::volatile_write, p, bytes);                                 \
  }
#define SIZED_HOOKS(bytes) ACCESS_HOOKS(, bytes) ACCESS_HOOKS(unaligned_, bytes)
SIZED_HOOKS(1)
SIZED_HOOKS(2)
SIZED_HOOKS(4)
SIZED_HOOKS(8)
SIZED_HOOKS(16)

#define UPDATE_HOOK(bits, name, builtin)                                                    \
  uint##bits##_t __tsan_atomic##bits##_##name(volatile uint##bits##_t* p, uint##bits##_t v, \
                                              int order) {                                  \
    return update_atomic(CALLER, AccessKind::atomic_update, p, order,                       \
                         [&] { return builtin(p, v, __ATOMIC_SEQ_CST); });                  \
  }
#define EXCHANGE_HOOK(bits, strength)                                                           \
  int __tsan_atomic##bits##_compare_exchange_##strength(                                        \
      volatile uint##bits##_t* p, uint##bits##_t* expected, uint##bits##_t v, int order, int) { \
    return update_atomic(CALLER, AccessKind::atomic_compare, p, order, [&] {                    \
      return __atomic_compare_exchange_n(p, expected, v, false, __ATOMIC_SEQ_CST,               \
                                         __ATOMIC_SEQ_CST);                                     \
    });                                                                                         \
  }
#define ATOMIC_HOOKS(bits)                                                                     \
  uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t* p, int order) {     \
    return load_atomic(CALLER, p, order);                                                      \
  }                                                                                            \
  void __tsan_atomic##bits##_store(volatile uint##bits##_t* p, uint##bits##_t v, int order) {  \
    before_atomic(CALLER, AccessKind::atomic_exchange, p, order, FlagUse::only_writes);        \
    __atomic_store_n(p, v, __ATOMIC_SEQ_CST);                                                  \
  }                                                                                            \
  uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                   \
      volatile uint##bits##_t* p, uint##bits##_t expected, uint##bits##_t v, int order, int) { \
    return update_atomic(CALLER, AccessKind::atomic_compare, p, order,                         \
                         [&] { return __sync_val_compare_and_swap(p, expected, v); });         \
  }                                                                                            \
  EXCHANGE_HOOK(bits, strong)                                                                  \
  EXCHANGE_HOOK(bits, weak)                                                                    \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                             \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                             \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                             \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                             \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                               \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)
ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

}  // extern "C"
