#include "analysis/device_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace course {

void DeviceModel::submit(CallId id, const Job& job, const std::vector<CallId>& after, double time) {
  while (advance(time)) {
  }
  state(id).job = job;
  jobs_[id].left_us = job.work_us;
  for (const CallId earlier : after) {
    if (state(earlier).end >= 0) continue;
    jobs_[earlier].dependents.push_back(id);
    ++jobs_[id].waiting_for;
  }
  if (jobs_[id].waiting_for == 0) make_ready(id);
}

bool DeviceModel::advance(double limit) {
  double next = arrivals_.empty() ? INFINITY : arrivals_.top().first;
  const Running* first_to_end = nullptr;
  for (const Running& running : running_) {
    const double end = now_ + jobs_[running.id].left_us / running.pace;
    if (end <= next) {
      next = end;
      first_to_end = &running;
    }
  }
  const double target = std::max(now_, std::min(next, limit));
  if (std::isinf(target)) return false;
  for (const Running& running : running_) {
    double& left = jobs_[running.id].left_us;
    left = std::max(0.0, left - (target - now_) * running.pace);
  }
  now_ = target;
  if (next > target) return false;

  if (first_to_end != nullptr) {
    const CallId id = first_to_end->id;
    const State& done = jobs_[id];
    queue(done.job.engine).erase({done.job.priority, done.arrival, id});
    finish(id);
  } else {
    const auto [time, id] = arrivals_.top();
    arrivals_.pop();
    if (jobs_[id].job.engine == Engine::none) {
      jobs_[id].start = now_;
      finish(id);
    } else {
      enqueue(id, time);
    }
  }
  choose_running();
  return true;
}

double DeviceModel::released_at(CallId id, Hold hold) const {
  if (hold == Hold::none) return 0;
  return hold == Hold::until_ready ? jobs_[id].ready : jobs_[id].end;
}

DeviceModel::State& DeviceModel::state(CallId id) {
  if (id >= std::ssize(jobs_)) jobs_.resize(id + 1);
  return jobs_[id];
}

void DeviceModel::make_ready(CallId id) {
  jobs_[id].ready = now_;
  arrivals_.emplace(now_ + jobs_[id].job.latency_us, id);
}

void DeviceModel::enqueue(CallId id, double arrival) {
  State& waiting = jobs_[id];
  waiting.arrival = arrival;
  queue(waiting.job.engine).emplace(waiting.job.priority, arrival, id);
}

/// Whether the next job of a stream goes before the copies that other streams have waiting.
bool DeviceModel::keeps_copy_engine(const Job& done, const Job& next) {
  const bool is_copy = done.engine == Engine::upload || done.engine == Engine::download;
  return is_copy && next.engine == done.engine && !queue(done.engine).empty();
}

void DeviceModel::finish(CallId id) {
  jobs_[id].end = now_;
  for (const CallId dependent : std::exchange(jobs_[id].dependents, {})) {
    if (--jobs_[dependent].waiting_for > 0) continue;
    if (keeps_copy_engine(jobs_[id].job, jobs_[dependent].job)) {
      jobs_[dependent].ready = now_;
      enqueue(dependent, jobs_[id].arrival);
    } else {
      make_ready(dependent);
    }
  }
}

void DeviceModel::choose_running() {
  running_.clear();
  const bool duplex = !queue(Engine::upload).empty() && !queue(Engine::download).empty();
  for (const Engine engine : {Engine::upload, Engine::download, Engine::host_functions}) {
    if (queue(engine).empty()) continue;
    const CallId id = std::get<2>(*queue(engine).begin());
    running_.push_back({id, duplex ? jobs_[id].job.duplex_pace : 1});
  }
  constexpr size_t most_concurrent_kernels = 128;
  double free_share = 1;
  for (const auto& [priority, arrival, id] : queue(Engine::compute)) {
    if (free_share < 1e-9 || running_.size() >= most_concurrent_kernels) break;
    const double granted = std::min(free_share, jobs_[id].job.share);
    running_.push_back({id, granted / jobs_[id].job.share});
    free_share -= granted;
  }
  for (const Running& running : running_) {
    if (jobs_[running.id].start < 0) jobs_[running.id].start = now_;
  }
}

}  // namespace course
