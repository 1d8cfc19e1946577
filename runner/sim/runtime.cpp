#include "sim/runtime.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "findings/kinds.h"
#include "harness/environment.h"
#include "support/text.h"

namespace course::sim {
namespace {

std::string names_of(const std::map<std::uint64_t, OpenRange>& ranges, int thread) {
  constexpr size_t most_looked_at = 16;  // A program may forget to end its ranges.
  std::string names;
  auto entry =
      std::prev(ranges.end(), static_cast<ptrdiff_t>(std::min(ranges.size(), most_looked_at)));
  for (; entry != ranges.end(); ++entry) {
    const OpenRange& range = entry->second;
    if (range.thread.value_or(thread) == thread && !range.name.empty())
      (names += range.name) += '\n';
  }
  return names;
}

}  // namespace

constinit thread_local ThreadLocals here{};

HostThread& this_thread() {
  if (here.thread == nullptr) {
    here.thread = new HostThread;  // Never freed: CUDA calls come from destructors too.
    here.footprint = &here.thread->footprint;
  }
  return *here.thread;
}

Runtime& runtime() {
  static Runtime& instance = *new Runtime;
  return instance;
}

double take_host_time(const Footprint::Summary& touched) {
  constexpr double basic_block_us = 0.0003;
  const double moved = std::max(touched.host_bytes_read, touched.host_bytes_written);
  return std::max(static_cast<double>(std::exchange(here.basic_blocks, 0)) * basic_block_us,
                  moved / (runtime().profile.host_copy_gbps * 1e3));
}

Runtime::Runtime()
    : profile(parse_profile(harness::variable(harness::profile_variable), "from the runner")),
      whole_program(!harness::variable(harness::whole_program_variable).empty()),
      writer(harness::variable(harness::folder_variable), TimeSource::modelled, profile.label()),
      recording_(whole_program) {
  if (whole_program) writer.begin_run("program");
  conditions.dirty_memory = !harness::variable(harness::dirty_memory_variable).empty();
}

SiteId Runtime::site_at(Frames frames, SiteId caller) {
  if (caller != 0)
    frames.insert(frames.end(), site_frames_[caller]->begin(), site_frames_[caller]->end());
  const auto [entry, added] =
      site_ids_.try_emplace(std::move(frames), static_cast<SiteId>(site_frames_.size()));
  if (added) {
    site_frames_.push_back(&entry->first);
    writer.add(Site{entry->first, {}});
  }
  return entry->second;
}

void Runtime::report(const Fault& fault) {
  const std::string& what = fault.id == ids::not_checked ? fault.message.pattern : fault.id;
  if (!reported_.emplace(what, fault.sites).second) return;
  Fault explained = fault;
  if (refused_pinning) {
    explained.fix = {kinds::pinning_is_refused, {{"call", refused_pinning->name}}};
    if (std::ranges::count(fault.sites, refused_pinning->site) == 0)
      explained.sites.push_back(refused_pinning->site);
  }
  writer.add(explained);
}

void Runtime::stop(const Fault& fault, int status) {
  report(fault);
  writer.flush();
  print_kernel_output();
  std::fflush(nullptr);
  _exit(status);
}

void Runtime::report_lost_time(Event& event) {
  if (const std::optional<Fault> fault = std::exchange(event.timed_too_soon, std::nullopt))
    report(*fault);
}

Allocation& Runtime::add_allocation(const Allocation& allocation, const std::string& name) {
  writer.add(Buffer{allocation.memory, allocation.extent.begin, allocation.bytes(), allocation.site,
                    name});
  Allocation& added = memory.add(allocation);
  if (added.memory == Memory::managed) residency.add(added);
  return added;
}

CallId Runtime::submit(Call call) {
  record_host_code();
  if (call.action != Action::read_clock) this_thread().idle_calls = 0;
  return append(std::move(call));
}

void Runtime::record_host_code() {
  constexpr double too_short_to_matter_us = 1;
  HostThread& thread = this_thread();
  Footprint::Summary touched = thread.footprint.take();
  thread.unrecorded_us += take_host_time(touched);
  if (touched.accesses.empty() && thread.unrecorded_us < too_short_to_matter_us) return;
  Call call;
  call.work_us = std::exchange(thread.unrecorded_us, 0);
  call.accesses = std::move(touched.accesses);
  append(std::move(call));
}

CallId Runtime::append(Call call) {
  if (next_call_ == call_limit) {
    stop(fault_of(kinds::too_many_calls, {{"count", with_commas(call_limit)}}, {call.site}),
         call_limit_status);
  }
  HostThread& thread = this_thread();
  const CallId id = thread.last_call = next_call_++;
  call.thread = thread.id;
  call.follows = std::exchange(thread.follows, no_call);
  if (call.follows >= id) call.follows = no_call;  // From an earlier run.
  if (is_operation(call)) call.range = names_of(ranges, thread.id);
  call.faulted_bytes = residency.use(call);
  if (call.action == Action::free) residency.remove(call.buffer);
  const Task task = task_for(call, ordering_.add(id, call), profile);
  if (recording_) writer.add(call);

  thread.time_us += task.host_before_us;
  device_.submit(id, task.job, task.after, thread.time_us);
  while (device_.released_at(id, task.hold) < 0 && device_.advance(INFINITY)) {
  }
  thread.time_us =
      std::max(thread.time_us, device_.released_at(id, task.hold)) + task.host_after_us;
  if (task.hold != Hold::none) {
    for (const CallId awaited : task.after)
      waited_until_us_ = std::max(waited_until_us_, device_.end_of(awaited));
    if (task.job.engine != Engine::none)
      waited_until_us_ = std::max(waited_until_us_, device_.end_of(id));
    if (sticky_error == cudaSuccess) sticky_error = unnoticed_error;
    print_kernel_output();
  }
  return id;
}

void Runtime::idle(double least_us) {
  constexpr int patient_calls = 200;
  constexpr double precision = 0.002;
  HostThread& thread = this_thread();
  const double now = thread.time_us + thread.unrecorded_us;
  if (thread.idle_calls++ == 0) thread.waiting_since_us = now;
  const double waited = thread.idle_calls > patient_calls ? now - thread.waiting_since_us : 0;
  thread.unrecorded_us += std::max(least_us, precision * waited);
}

bool Runtime::ended(const std::vector<CallId>& calls) {
  HostThread& thread = this_thread();
  thread.unrecorded_us += take_host_time({});
  const double now = thread.time_us + thread.unrecorded_us;
  while (device_.advance(now)) {
  }
  return std::all_of(calls.begin(), calls.end(), [&](CallId id) {
    return id == no_call || (device_.end_of(id) >= 0 && device_.end_of(id) <= now);
  });
}

bool Runtime::withholds_answer(const std::vector<CallId>& calls) {
  bool early = false;
  for (const CallId id : calls) {
    if (id != no_call && device_.end_of(id) > waited_until_us_)
      early |= ++queried_[id] <= withheld_answers;
  }
  return early && !whole_program;
}

double Runtime::expected_start(const Call& call) {
  // The model cannot go back in time, so a copy of it looks ahead. In a long run that would be too
  // slow. The model itself then goes on, as if the host had waited.
  constexpr CallId most_calls_to_copy = 10'000;
  std::optional<DeviceModel> copy;
  DeviceModel& model = next_call_ <= most_calls_to_copy ? copy.emplace(device_) : device_;
  std::vector<CallId> ahead = ordering_.ahead_in(call.stream);
  ahead.insert(ahead.end(), call.after.begin(), call.after.end());
  double ready = this_thread().time_us;
  for (const CallId id : ahead) {
    while (model.end_of(id) < 0 && model.advance(INFINITY)) {
    }
    ready = std::max(ready, model.end_of(id));
  }
  return ready + task_for(call, {}, profile).job.latency_us;
}

double Runtime::time_of(const Event& event) const {
  const CallId record = ordering_.record_of(event.id);
  return record == no_call ? event.time_us : device_.end_of(record);
}

void Runtime::begin_run(const std::string& name) {
  start_afresh();
  writer.begin_run(name);
  recording_ = true;
}

void Runtime::end_run() {
  start_afresh();
  writer.end_run();
  writer.flush();
  recording_ = false;
}

void Runtime::print_kernel_output() {
  std::fwrite(kernel_output.data(), 1, kernel_output.size(), stdout);
  kernel_output.clear();
}

void Runtime::start_afresh() {
  record_host_code();
  while (device_.advance(INFINITY)) {
  }
  for (auto& [handle, event] : events) {
    event.time_us = time_of(event);
    report_lost_time(event);
  }
  HostThread& thread = this_thread();
  thread.time_us = std::max(thread.time_us, device_.now());
  thread.last_call = no_call;
  print_kernel_output();
  memory.forget_watches();
  queried_.clear();
  ordering_ = {};
  device_ = {};
  next_call_ = 0;
}

}  // namespace course::sim
