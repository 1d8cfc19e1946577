// Library functions that touch the user's data or mean something else in a kernel. The user's code
// is linked with --wrap for each.
#include <dlfcn.h>
#include <malloc.h>

#include <cassert>
#include <cstdarg>
#include <cstring>
#include <iostream>

#include "sim/api_call.h"
#include "sim/grid.h"
#include "sim/host_flags.h"
#include "sim/host_function.h"
#include "sim/host_heap.h"
#include "sim/threads.h"
#include "sim/watcher.h"

using namespace course;
using namespace course::sim;

extern "C" [[noreturn]] void __assert_fail(const char*, const char*, unsigned,
                                           const char*) noexcept;

namespace {

/// False when a hollow run leaves these bytes of CUDA's memory untouched.
bool really_writes(const void* to, size_t bytes) {
  return moves_data(bytes) || !runtime().memory.owns(address_of(to));
}

void* watched_move(Address instruction, void* to, const void* from, size_t bytes) {
  before_host_work();
  watch(instruction, Mode::read, from, bytes);
  watch(instruction, Mode::write, to, bytes);
  return really_writes(to, bytes) ? std::memmove(to, from, bytes) : to;
}

void* watched_set(Address instruction, void* to, int value, size_t bytes) {
  watch(instruction, Mode::write, to, bytes);
  return really_writes(to, bytes) ? std::memset(to, value, bytes) : to;
}

int watched_compare(Address instruction, const void* a, const void* b, size_t bytes) {
  watch(instruction, Mode::read, a, bytes);
  watch(instruction + 1, Mode::read, b, bytes);
  return std::memcmp(a, b, bytes);
}

void* allocated(void* block, size_t bytes) {
  if (here.context == Context::kernel) stop_as_unsupported(kinds::malloc_in_kernel);
  return note_heap_block(block, bytes);
}

/// Freeing memory that queued work uses is like overwriting it.
void watch_heap_free(void* pointer) {
  if (pointer == nullptr || here.context == Context::runtime || !runtime().heap_is_shared) return;
  note_free_in_host_function();
  const Extent block{address_of(pointer), address_of(pointer) + malloc_usable_size(pointer)};
  const InsideRuntime inside;
  forget_earlier_values(block);
  Runtime& rt = runtime();
  if (inside.outer() != Context::host) return;
  const bool pinned = rt.memory.overlaps_any(block);
  if (pinned && !rt.whole_program) {
    rt.report(fault_of(kinds::frees_pinned_memory, {}, {rt.site()}));
  }
  if (pinned || was_given_to_host_function(block)) {
    watch_new_access(address_of(pointer), Mode::write, block.begin, block.end - block.begin);
  }
}

/// True, after reporting it, if CUDA allocated the memory.
bool frees_cuda_memory(void* pointer, const char* call) {
  if (!runtime().memory.owns(address_of(pointer))) {
    watch_heap_free(pointer);
    return false;
  }
  const InsideRuntime inside;
  Runtime& rt = runtime();
  if (Allocation* allocation = rt.memory.find(address_of(pointer))) {
    rt.report(fault_of(kinds::wrong_free, {{"call", call}, {"release", how_to_free(*allocation)}},
                       {rt.site()}, allocation->id));
    rt.record_host_code();
    if (!allocation->freed) rt.memory.release(*allocation, rt.site());
  }
  return true;
}

}  // namespace

extern "C" {

#define RETURN_ADDRESS address_of(__builtin_return_address(0))

// Newer versions of clang call the __tsan_ forms themselves.
#define MEMORY_FUNCTIONS(prefix)                                    \
  void* prefix##memcpy(void* to, const void* from, size_t bytes) {  \
    return watched_move(RETURN_ADDRESS, to, from, bytes);           \
  }                                                                 \
  void* prefix##memmove(void* to, const void* from, size_t bytes) { \
    return watched_move(RETURN_ADDRESS, to, from, bytes);           \
  }                                                                 \
  void* prefix##memset(void* to, int value, size_t bytes) {         \
    return watched_set(RETURN_ADDRESS, to, value, bytes);           \
  }
MEMORY_FUNCTIONS(__wrap_)
MEMORY_FUNCTIONS(__tsan_)

int __wrap_memcmp(const void* a, const void* b, size_t bytes) {
  return watched_compare(RETURN_ADDRESS, a, b, bytes);
}

int __wrap_bcmp(const void* a, const void* b, size_t bytes) {
  return watched_compare(RETURN_ADDRESS, a, b, bytes);
}

size_t __wrap_fwrite(const void* data, size_t size, size_t count, FILE* file) {
  watch(RETURN_ADDRESS, Mode::read, data, size * count);
  return std::fwrite(data, size, count, file);
}

size_t __wrap_fread(void* data, size_t size, size_t count, FILE* file) {
  const size_t got = std::fread(data, size, count, file);
  watch(RETURN_ADDRESS, Mode::write, data, size * got);
  return got;
}

std::ostream* __wrap__ZNSo5writeEPKcl(std::ostream* stream, const char* data,
                                      std::streamsize bytes) {
  watch(RETURN_ADDRESS, Mode::read, data, bytes);
  return &stream->write(data, bytes);
}

std::istream* __wrap__ZNSi4readEPcl(std::istream* stream, char* data, std::streamsize bytes) {
  watch(RETURN_ADDRESS, Mode::write, data, stream->read(data, bytes).gcount());
  return stream;
}

int __wrap_puts(const char* text) {
  watch(RETURN_ADDRESS, Mode::read, text, std::strlen(text) + 1);
  return std::puts(text);
}

int __wrap_printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = 0;
  char* text = nullptr;
  if (here.context != Context::kernel) {
    length = std::vprintf(format, arguments);
  } else if ((length = vasprintf(&text, format, arguments)) >= 0) {
    constexpr size_t buffer_bytes = 1 << 20;
    const InsideRuntime inside;
    ++runtime().kernel_prints;
    runtime().kernel_output.append(text, length);
    if (runtime().kernel_output.size() > buffer_bytes) runtime().print_kernel_output();
    std::free(text);
  }
  va_end(arguments);
  return length;
}

void __wrap___assert_fail(const char* condition, const char* file, unsigned line,
                          const char* function) {
  if (here.context != Context::kernel) __assert_fail(condition, file, line, function);
  fail_kernel(cudaErrorAssert, kinds::kernel_assertion, {{"condition", condition}});
}

void* __wrap_dlopen(const char* library, int flags) {
  if (library != nullptr && std::strstr(library, "libcuda.so") != nullptr)
    stop_as_unsupported(kinds::driver_api);
  return dlopen(library, flags);
}

void* __wrap_malloc(size_t bytes) { return allocated(std::malloc(bytes), bytes); }
void* __wrap__Znwm(size_t bytes) { return allocated(::operator new(bytes), bytes); }
void* __wrap__Znam(size_t bytes) { return allocated(::operator new[](bytes), bytes); }
void* __wrap_calloc(size_t count, size_t size) {
  return allocated(std::calloc(count, size), count * size);
}
void* __wrap_aligned_alloc(size_t alignment, size_t bytes) {
  return allocated(std::aligned_alloc(alignment, bytes), bytes);
}
int __wrap_posix_memalign(void** block, size_t alignment, size_t bytes) {
  const int error = posix_memalign(block, alignment, bytes);
  if (error == 0) allocated(*block, bytes);
  return error;
}

void __wrap_free(void* pointer) {
  if (!frees_cuda_memory(pointer, "free")) std::free(pointer);
}
void __wrap__ZdlPv(void* pointer) {
  if (!frees_cuda_memory(pointer, "delete")) ::operator delete(pointer);
}
void __wrap__ZdaPv(void* pointer) {
  if (!frees_cuda_memory(pointer, "delete[]")) ::operator delete[](pointer);
}
void __wrap__ZdlPvm(void* pointer, size_t) { __wrap__ZdlPv(pointer); }
void __wrap__ZdaPvm(void* pointer, size_t) { __wrap__ZdaPv(pointer); }

}  // extern "C"
