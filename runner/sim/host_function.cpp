#include "sim/host_function.h"

#include <optional>
#include <utility>

#include "analysis/range_map.h"
#include "sim/host_flags.h"
#include "sim/runtime.h"

namespace course::sim {
namespace {

struct HostFunctions {
  const Call* running = nullptr;
  std::optional<double> start_us;  ///< Of the running function, once it has been asked for.
  Footprint footprint;
  bool freed_memory = false;
  std::atomic<std::uint64_t> finished = 0;
  RangeMap<bool> touched;
};

HostFunctions& host_functions() {
  static HostFunctions& instance = *new HostFunctions;
  return instance;
}

/// Ordinary memory is left out where an access to it proves nothing: the function's own stack, what
/// a lock may protect, and what it may have given back to the heap.
void drop_private_accesses(std::vector<Access>& accesses, Address stack_top) {
  constexpr Address stack_bytes = 8 << 20;
  HostFunctions& state = host_functions();
  const bool unprovable = std::exchange(state.freed_memory, false) || host_function_has_signalled();
  std::erase_if(accesses, [&](const Access& access) {
    return access.buffer == 0 &&
           (unprovable || Extent{stack_top - stack_bytes, stack_top}.contains(access.begin()));
  });
  for (const Access& access : accesses) state.touched.assign(access.begin(), access.end(), true);
}

}  // namespace

Operation describe_host_function(ApiCall& api, cudaStream_t stream, cudaHostFn_t function,
                                 void* data) {
  api.require(function != nullptr, kinds::null_host_function);
  return {api.call(Action::host_function, stream),
          [=](Call call) { run_host_function(std::move(call), [&] { function(data); }); }};
}

void run_host_function(Call call, const std::function<void()>& function) {
  Runtime& rt = runtime();
  const Call plain = call;
  rt.heap_is_shared = true;
  rt.record_host_code();
  const double spent_before = std::exchange(this_thread().unrecorded_us, 0);
  host_functions().running = &plain;
  host_functions().start_us.reset();
  {
    const InsideOperation inside(Context::host_function, &host_functions().footprint);
    function();
    here.context = Context::runtime;
    Footprint::Summary touched = host_functions().footprint.take();
    call.work_us = take_host_time(touched);
    call.accesses = std::move(touched.accesses);
  }
  drop_private_accesses(call.accesses, address_of(__builtin_frame_address(0)));
  call.work_us += std::exchange(this_thread().unrecorded_us, spent_before);
  rt.submit(std::move(call));
  publish_signals(plain);
  ++host_functions().finished;
}

std::uint64_t finished_host_functions() { return host_functions().finished; }

double start_of_host_function() {
  HostFunctions& state = host_functions();
  if (!state.start_us) state.start_us = runtime().expected_start(*state.running);
  return *state.start_us;
}

SiteId site_of_host_function() { return host_functions().running->site; }

void note_free_in_host_function() {
  if (here.context == Context::host_function) host_functions().freed_memory = true;
}

bool was_given_to_host_function(Extent block) {
  return host_functions().touched.overlaps(block.begin, block.end);
}

}  // namespace course::sim
