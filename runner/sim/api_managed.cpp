// Prefetches of managed memory, and advice about it.
#include "findings/nouns.h"
#include "sim/allocations.h"

using namespace course;
using namespace course::sim;

namespace {

/// CUDA refuses a range that goes past the allocation, even within the allocation's last page.
BufferId managed_buffer(ApiCall& api, const void* pointer, size_t bytes = 0) {
  const Allocation* found = live_allocation(pointer);
  api.require(found != nullptr && found->memory == Memory::managed, kinds::not_managed);
  if (bytes > found->extent.end - address_of(pointer)) {
    api.fail(cudaErrorInvalidValue, kinds::managed_range_does_not_fit,
             {{"size", count_of(found->bytes(), nouns::byte)}}, found);
  }
  return found->id;
}

Side side_of(ApiCall& api, cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeHost) return Side::host;
  api.require(location.type == cudaMemLocationTypeDevice, kinds::unknown_location);
  api.require_device(location.id);
  return Side::device;
}

}  // namespace

/// It is a copy of the pages that have to move.
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned, cudaStream_t stream) {
  return api_function(__func__, [&](ApiCall& api) {
    Call call = api.call(Action::copy, stream);
    const BufferId buffer = managed_buffer(api, pointer, bytes);
    const Extent extent{address_of(pointer), address_of(pointer) + bytes};
    const Side side = side_of(api, location);
    call.async = call.managed = true;
    if (bytes == 0) return;
    call.accesses = {{buffer, Mode::atomic, 0, {{extent.begin, bytes}}}};
    call.direction = side == Side::device ? Direction::upload : Direction::download;
    issue(api, {std::move(call), [=](Call queued) {
                  runtime().record_host_code();
                  queued.bytes = runtime().residency.prefetch(buffer, extent, side);
                  runtime().submit(std::move(queued));
                }});
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return api_function(__func__, [&](ApiCall& api) {
    const BufferId buffer = managed_buffer(api, pointer, bytes);
    const bool names_a_side =
        advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    api.rt.record_host_code();
    api.rt.residency.advise(buffer, {address_of(pointer), address_of(pointer) + bytes}, advice,
                            names_a_side ? side_of(api, location) : Side::host);
  });
}

/// On a device that shares managed memory with the host, this changes nothing.
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t, unsigned) {
  return api_function(__func__, [&](ApiCall& api) {
    api.stream(stream);
    managed_buffer(api, pointer);
  });
}
