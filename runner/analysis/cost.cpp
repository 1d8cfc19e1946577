#include "analysis/cost.h"

#include <algorithm>
#include <cmath>

namespace course {
namespace {

constexpr double shortest_job_us = 1.5;
constexpr double short_call_us = 1;
constexpr double host_function_latency_us = 15;
/// What a copy costs besides its bytes while both directions are busy: the slope of `runner lab
/// chunks` on an H100. It is why a pipeline of tiny pieces loses its gain.
constexpr double duplex_overhead_us = 12;
/// A pageable upload up to this size is copied aside whole, and the call returns.
constexpr std::uint64_t staging_bytes = 2 << 20;

double at_gbps(double bytes, double gbps) { return bytes / (gbps * 1e3); }

/// Moving managed memory on page faults, as measured on an H100. A profile has no figures for it.
double page_faults_us(const Call& call) {
  constexpr double first_on_device_us = 250;
  constexpr double first_on_host_us = 600;
  constexpr double to_device_gbps = 4.5;
  constexpr double to_host_gbps = 6;
  const auto bytes = static_cast<double>(call.faulted_bytes);
  if (bytes == 0) return 0;
  return call.action == Action::kernel ? first_on_device_us + at_gbps(bytes, to_device_gbps)
                                       : first_on_host_us + at_gbps(bytes, to_host_gbps);
}

/// Interpolates in one of the profile's tables, less the overheads that the model adds itself.
double copy_us(const Profile& profile, const std::vector<double>& times, double bytes) {
  const std::vector<double>& sizes = profile.sizes;
  const size_t above = std::lower_bound(sizes.begin(), sizes.end(), bytes) - sizes.begin();
  double total = times.front();
  if (above == sizes.size()) {
    total = times.back() * bytes / sizes.back();
  } else if (above > 0) {
    total = std::lerp(times[above - 1], times[above],
                      (bytes - sizes[above - 1]) / (sizes[above] - sizes[above - 1]));
  }
  return std::max(shortest_job_us, total - profile.call_us - profile.handoff_us - short_call_us);
}

void price_transfer(const Call& call, const Profile& profile, Task& task) {
  const bool upload = call.direction == Direction::upload;
  const auto bytes = static_cast<double>(call.bytes);
  const double pinned =
      copy_us(profile, upload ? profile.pinned_upload_us : profile.pinned_download_us, bytes);
  const double pageable =
      copy_us(profile, upload ? profile.pageable_upload_us : profile.pageable_download_us, bytes);
  Job& job = task.job;
  job.engine = upload || profile.copy_engines == 1 ? Engine::upload : Engine::download;
  job.work_us = pinned;
  if (call.pageable && upload && call.bytes <= staging_bytes) {
    task.host_before_us += std::max(0.0, pageable - pinned);
  } else if (call.pageable) {
    job.work_us = pageable;
    task.hold = Hold::until_done;
  }
  job.duplex_pace =
      std::min(1.0, job.work_us / (at_gbps(bytes, profile.both_ways_gbps) + duplex_overhead_us));
}

void price_copy(const Call& call, const Profile& profile, Task& task) {
  const auto bytes = static_cast<double>(call.bytes);
  if (is_prefetch(call) && call.bytes == 0) {
    task.job.engine = Engine::none;  // No page moves, so it waits for no other stream's copy.
  } else if (call.direction == Direction::on_host) {
    task.job.engine = Engine::host_functions;
    task.job.work_us = at_gbps(bytes, profile.host_copy_gbps);
  } else if (call.direction == Direction::on_device || call.action == Action::memset) {
    const double traffic = call.action == Action::memset ? bytes : 2 * bytes;
    task.job.engine = Engine::compute;
    task.job.work_us = shortest_job_us + at_gbps(traffic, profile.memory_gbps);
  } else {
    price_transfer(call, profile, task);
  }
  task.job.work_us += call.work_us;
}

}  // namespace

Task task_for(const Call& call, Step step, const Profile& profile) {
  Task task;
  task.after = std::move(step.after);
  task.hold = step.hold;
  task.thread = call.thread;
  task.follows = call.follows;
  task.host_before_us = is_operation(call) ? profile.call_us : short_call_us;
  if (is_operation(call)) task.job.latency_us = profile.handoff_us;
  if (step.hold != Hold::none) task.host_after_us = short_call_us;
  switch (call.action) {
    case Action::copy:
    case Action::memset: price_copy(call, profile, task); break;
    case Action::kernel:
      task.job.engine = Engine::compute;
      task.job.work_us = call.work_us + page_faults_us(call);
      task.job.share = call.share;
      task.job.priority = call.stream.priority;
      break;
    case Action::host_function:
      task.job = {Engine::host_functions, call.work_us + short_call_us + page_faults_us(call),
                  host_function_latency_us};
      break;
    case Action::host_code:
    case Action::given_work:
    case Action::read_clock: task.host_before_us = 0; [[fallthrough]];
    default: task.host_after_us += call.work_us + page_faults_us(call);
  }
  if (call.graph != 0) {
    // The host pays once for a launch, and the GPU goes from node to node by itself.
    const bool is_first = call.action == Action::wait_event && call.name == graph_launch;
    task.host_before_us = is_first ? profile.call_us : 0;
    if (call.action != Action::host_function)
      task.job.latency_us = is_first ? profile.handoff_us : 0;
    task.hold = Hold::none;
  }
  return task;
}

double prefetch_us(std::uint64_t bytes, const Profile& profile) {
  return copy_us(profile, profile.pinned_upload_us, static_cast<double>(bytes));
}

KernelCost kernel_cost(const KernelWork& work, const Profile& profile) {
  constexpr double warp = 32;
  constexpr double cycles_per_dependent_instruction = 4;
  constexpr double blocks_per_multiprocessor = 32;
  const auto blocks = static_cast<double>(work.blocks);
  const double warps = std::ceil(static_cast<double>(work.threads_per_block) / warp);
  const double resident = profile.multiprocessors *
                          std::min(blocks_per_multiprocessor,
                                   std::floor(profile.threads_per_multiprocessor / (warps * warp)));
  const double waves = std::ceil(blocks / resident);
  const double per_thread =
      work.instructions / blocks / static_cast<double>(work.threads_per_block);

  const double saturated_us =
      std::max({per_thread * warps * blocks / profile.warp_instructions_per_us,
                at_gbps(work.device_bytes, profile.memory_gbps), blocks * profile.block_start_us});
  const double latency_us =
      waves * (per_thread * cycles_per_dependent_instruction / profile.clock_mhz + work.sleep_us);
  const bool duplex = work.host_bytes_read > 0 && work.host_bytes_written > 0;
  const double link_us = std::max(
      {work.host_bytes_read > 0 ? copy_us(profile, profile.pinned_upload_us, work.host_bytes_read)
                                : 0,
       work.host_bytes_written > 0
           ? copy_us(profile, profile.pinned_download_us, work.host_bytes_written)
           : 0,
       duplex ? at_gbps(std::min(work.host_bytes_read, work.host_bytes_written),
                        profile.both_ways_gbps)
              : 0});

  const double work_us = shortest_job_us + std::max({saturated_us, latency_us, link_us});
  return {work_us, std::min(1.0, std::max(blocks / resident, saturated_us / work_us))};
}

}  // namespace course
