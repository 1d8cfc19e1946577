// Copies and memsets. A plain one is a 2-D one with a single row.

#include <algorithm>
#include <cstring>
#include <utility>

#include "findings/nouns.h"
#include "sim/api_call.h"
#include "sim/host_heap.h"
#include "sim/include/course_sim/object_sizes.h"
#include "sim/watcher.h"

using namespace course;
using namespace course::sim;

namespace {

struct Shape {
  size_t width;
  size_t height = 1;
};

struct PitchedMemory {
  const void* start;
  size_t pitch = 0;
  size_t room = SIZE_MAX;  ///< To the end of its variable, if the compiler knows that.
};

/// One end of a copy, checked against its allocation.
struct End {
  Span span;
  BufferId buffer = 0;
  Memory memory = Memory::pageable;
  bool read_only = false;
  const Allocation* allocation = nullptr;

  bool on_device() const { return memory == Memory::device || memory == Memory::managed; }
};

/// The stream of an Async call; nothing for the plain one.
using AsyncStream = std::optional<cudaStream_t>;

End checked_end(ApiCall& api, PitchedMemory rows, Shape shape, Template role) {
  const Address address = address_of(rows.start);
  const bool gapless = shape.height == 1 || rows.pitch == shape.width;
  End end{gapless ? Span{address, shape.width * shape.height}
                  : Span{address, shape.width, rows.pitch, shape.height}};
  if (address == 0) api.fail(cudaErrorInvalidValue, kinds::null_end_of_copy, {{"end", role}});
  const Allocation* allocation = api.rt.memory.find(address);
  if (allocation == nullptr) return end;
  if (allocation->freed) {
    api.fail(cudaErrorInvalidValue, kinds::freed_end_of_copy, {{"end", role}}, allocation);
  }
  if (!allocation->extent.contains(address) ||
      end.span.end() - address > allocation->extent.end - address) {
    const std::uint64_t wanted = end.span.end() - address;
    const bool counts_elements =
        address == allocation->extent.begin && (wanted == sizeof(float) * allocation->bytes() ||
                                                wanted == sizeof(double) * allocation->bytes());
    api.fail(cudaErrorInvalidValue,
             counts_elements ? kinds::buffer_sized_in_elements : kinds::copy_does_not_fit,
             {{"bytes", count_of(wanted, nouns::byte)},
              {"offset", static_cast<ptrdiff_t>(address - allocation->extent.begin)},
              {"end", role},
              {"size", count_of(allocation->bytes(), nouns::byte)}},
             allocation);
  }
  end.allocation = allocation;
  end.buffer = allocation->id;
  end.memory = allocation->memory;
  end.read_only = (allocation->flags & cudaHostRegisterReadOnly) != 0;
  return end;
}

void check_direction(ApiCall& api, const End& to, const End& from, cudaMemcpyKind kind) {
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  const bool wrong_target = to_device && to.memory == Memory::pageable;
  if (wrong_target || (from_device && from.memory == Memory::pageable)) {
    api.fail_for_pointer(pointer_to((wrong_target ? to : from).span.begin),
                         kinds::host_memory_named_device,
                         {{"end", wrong_target ? kinds::destination : kinds::source}});
  }
  const bool target_misnamed = !to_device && to.memory == Memory::device;
  if (kind != cudaMemcpyDefault &&
      (target_misnamed || (!from_device && from.memory == Memory::device))) {
    api.rt.report(fault_of(kinds::device_memory_named_host, {}, {api.site()},
                           target_misnamed ? to.buffer : from.buffer));
  }
}

Call operation(ApiCall& api, Action action, Shape shape, AsyncStream stream) {
  Call call = api.call(action);
  call.stream = api.stream(stream.value_or(nullptr));
  call.async = stream.has_value();
  call.bytes = shape.width * shape.height;
  return call;
}

/// How many bytes the copy may use at this end. CUDA cannot know the size of pageable memory, so a
/// GPU would go on past it. sim reports that, and leaves the rest out.
size_t room_in(ApiCall& api, PitchedMemory rows, const End& end, Template role) {
  if (end.allocation != nullptr) return SIZE_MAX;
  const size_t room = std::min(rows.room, room_on_heap(end.span.begin).value_or(SIZE_MAX));
  const std::uint64_t wanted = end.span.end() - end.span.begin;
  if (wanted <= room) return room;
  api.rt.report(fault_of(kinds::copy_overruns_host_array,
                         {{"bytes", count_of(wanted, nouns::byte)},
                          {"end", role},
                          {"room", count_of(room, nouns::byte)}},
                         {api.site()}));
  return room;
}

/// The target's bytes become written, except where they come from unwritten device memory.
void carry_written_bytes(const End& target, const End& source, PitchedMemory to, PitchedMemory from,
                         Shape shape) {
  if (target.allocation == nullptr) return;
  if (target.allocation->written == nullptr || source.allocation == nullptr ||
      source.allocation->written == nullptr || runtime().conditions.hollow)
    return note_written(*target.allocation, target.span);
  for (size_t row = 0; row < shape.height; ++row) {
    target.allocation->written->copy(
        target.span.begin + row * to.pitch - target.allocation->extent.begin,
        *source.allocation->written,
        source.span.begin + row * from.pitch - source.allocation->extent.begin, shape.width);
  }
}

char* row_of(PitchedMemory rows, size_t index) {
  return static_cast<char*>(const_cast<void*>(rows.start)) + index * rows.pitch;
}

void copy(ApiCall& api, PitchedMemory to, PitchedMemory from, Shape shape, cudaMemcpyKind kind,
          AsyncStream stream) {
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
    api.fail(cudaErrorInvalidMemcpyDirection, kinds::unknown_direction);
  }
  Call call = operation(api, Action::copy, shape, stream);
  if (call.bytes == 0) return;
  const End target = checked_end(api, to, shape, kinds::destination);
  const End source = checked_end(api, from, shape, kinds::source);
  check_direction(api, target, source, kind);

  Runtime& rt = api.rt;
  if (target.read_only) {
    rt.report(fault_of(kinds::writes_read_only, {}, {call.site}, target.buffer));
  }
  rt.record_host_code();
  if (source.on_device()) {
    call.direction = target.on_device() ? Direction::on_device : Direction::download;
  } else {
    call.direction = target.on_device() ? Direction::upload : Direction::on_host;
  }
  for (const End& end : {source, target}) {
    if (end.memory != Memory::pageable) continue;
    call.pageable = true;
    rt.memory.watch({end.span.begin, end.span.end()});
  }
  call.accesses = {{source.buffer, Mode::read, 0, {source.span}},
                   {target.buffer, Mode::write, 0, {target.span}}};
  call.maps_bytes = true;
  call.work_us = rt.conditions.copy_delay_us + std::exchange(rt.conditions.first_copy_delay_us, 0);
  const size_t writable = room_in(api, to, target, kinds::destination);
  const size_t readable = room_in(api, from, source, kinds::source);
  for (size_t i = 0; moves_data(call.bytes) && i < shape.height; ++i) {
    if (i * to.pitch >= writable || i * from.pitch >= readable) break;
    std::memmove(row_of(to, i), row_of(from, i),
                 std::min({shape.width, writable - i * to.pitch, readable - i * from.pitch}));
  }
  carry_written_bytes(target, source, to, from, shape);
  call.host_visible = source.memory == Memory::managed || target.memory == Memory::managed;
  rt.submit(std::move(call));
}

void copy_2d(ApiCall& api, PitchedMemory to, PitchedMemory from, Shape shape, cudaMemcpyKind kind,
             AsyncStream stream) {
  if (to.pitch < shape.width || from.pitch < shape.width) {
    api.fail(cudaErrorInvalidPitchValue, kinds::copy_pitch_too_small);
  }
  copy(api, to, from, shape, kind, stream);
}

void fill(ApiCall& api, PitchedMemory to, int value, Shape shape, AsyncStream stream) {
  Call call = operation(api, Action::memset, shape, stream);
  if (call.bytes == 0) return;
  api.require(shape.height == 1 || to.pitch >= shape.width, kinds::memset_pitch_too_small);
  const End target = checked_end(api, to, shape, kinds::destination);
  if (target.memory == Memory::pageable) {
    api.fail_for_pointer(to.start, kinds::memset_of_pageable);
  }
  call.host_visible = target.memory != Memory::device;
  call.accesses = {{target.buffer, Mode::write, 0, {target.span}}};
  note_written(*target.allocation, target.span);
  if (moves_data(call.bytes)) {
    for (size_t i = 0; i < shape.height; ++i) std::memset(row_of(to, i), value, shape.width);
  }
  api.rt.submit(std::move(call));
}

const Allocation& symbol_at(ApiCall& api, const void* symbol) {
  const Allocation* found = api.rt.memory.find(address_of(symbol));
  if (found == nullptr || !found->symbol) {
    api.fail(cudaErrorInvalidSymbol, kinds::not_a_symbol);
  }
  return *found;
}

/// The place within a symbol, for a copy whose usual direction is `usual`.
PitchedMemory in_symbol(ApiCall& api, const void* symbol, size_t offset, cudaMemcpyKind kind,
                        cudaMemcpyKind usual) {
  const Allocation& found = symbol_at(api, symbol);
  if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
    api.fail(cudaErrorInvalidMemcpyDirection, kinds::direction_against_function);
  }
  api.require(offset <= found.bytes(), kinds::offset_past_symbol);
  return {static_cast<const char*>(symbol) + offset};
}

}  // namespace

cudaError_t course_sim::copy_within(Room room, void* to, const void* from, size_t bytes,
                                    cudaMemcpyKind kind) {
  return api_function("cudaMemcpy", [&](ApiCall& api) {
    copy(api, {to, 0, room.to}, {from, 0, room.from}, {bytes}, kind, {});
  });
}

cudaError_t course_sim::copy_within(Room room, void* to, const void* from, size_t bytes,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return api_function("cudaMemcpyAsync", [&](ApiCall& api) {
    copy(api, {to, 0, room.to}, {from, 0, room.from}, {bytes}, kind, stream);
  });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return course_sim::copy_within({SIZE_MAX, SIZE_MAX}, to, from, bytes, kind);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return course_sim::copy_within({SIZE_MAX, SIZE_MAX}, to, from, bytes, kind, stream);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return api_function(__func__, [&](ApiCall& api) {
    copy_2d(api, {to, to_pitch}, {from, from_pitch}, {width, height}, kind, {});
  });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    copy_2d(api, {to, to_pitch}, {from, from_pitch}, {width, height}, kind, stream);
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return api_function(__func__, [&](ApiCall& api) {
    copy(api, in_symbol(api, symbol, offset, kind, cudaMemcpyHostToDevice), {from}, {bytes}, kind,
         {});
  });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    copy(api, in_symbol(api, symbol, offset, kind, cudaMemcpyHostToDevice), {from}, {bytes}, kind,
         stream);
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return api_function(__func__, [&](ApiCall& api) {
    copy(api, {to}, in_symbol(api, symbol, offset, kind, cudaMemcpyDeviceToHost), {bytes}, kind,
         {});
  });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    copy(api, {to}, in_symbol(api, symbol, offset, kind, cudaMemcpyDeviceToHost), {bytes}, kind,
         stream);
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api_function(__func__, [&](ApiCall& api) {
    api.result(pointer) = pointer_to(symbol_at(api, symbol).extent.begin);
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return api_function(__func__,
                      [&](ApiCall& api) { api.result(bytes) = symbol_at(api, symbol).bytes(); });
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return api_function(__func__, [&](ApiCall& api) { fill(api, {to}, value, {bytes}, {}); });
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) { fill(api, {to}, value, {bytes}, stream); });
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return api_function(__func__, [&](ApiCall& api) {
    fill(api, {to, pitch}, value, {width, height}, {});
  });
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    fill(api, {to, pitch}, value, {width, height}, stream);
  });
}
