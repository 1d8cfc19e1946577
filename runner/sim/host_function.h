// Host functions run at once, like all queued work, with their accesses recorded as an operation's.
#pragma once

#include <functional>

#include "sim/operation.h"

namespace course::sim {

Operation describe_host_function(ApiCall& api, cudaStream_t stream, cudaHostFn_t function,
                                 void* data);

/// Runs the function, and submits `call` with what it did.
void run_host_function(Call call, const std::function<void()>& function);

/// When the running host function starts in modelled time, although it runs at once.
double start_of_host_function();

/// Where the running host function was queued.
SiteId site_of_host_function();

void note_free_in_host_function();

bool was_given_to_host_function(Extent block);

/// Counts the host functions that have returned and been recorded.
std::uint64_t finished_host_functions();

}  // namespace course::sim
