#pragma once

#include <array>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "analysis/cost.h"

namespace course {

/// The engines of a GPU, simulated event by event. A copy engine takes one job at a time, and stays
/// with a stream whose next job is for it too. The two directions slow each other. Kernels share
/// the compute engine, the most urgent first.
class DeviceModel {
 public:
  /// Queues job `id` at `time`, to start when all of `after` have ended. Those need not have been
  /// submitted yet.
  void submit(CallId id, const Job& job, const std::vector<CallId>& after, double time);

  /// Moves to the next event and returns true, or to `limit` and returns false if that is sooner.
  bool advance(double limit);

  /// When a host that holds for the job in this way may go on, or a negative number if not yet.
  double released_at(CallId id, Hold hold) const;

  double now() const { return now_; }
  double start_of(CallId id) const { return jobs_[id].start; }
  double end_of(CallId id) const { return jobs_[id].end; }

 private:
  struct State {
    Job job;
    int waiting_for = 0;
    std::vector<CallId> dependents;
    double left_us = 0;
    double ready = -1;
    double arrival = -1;  ///< Gives its place in the engine's queue.
    double start = -1;
    double end = -1;
  };
  struct Running {
    CallId id;
    double pace;
  };
  using Arrival = std::pair<double, CallId>;
  using Queue = std::set<std::tuple<int, double, CallId>>;  ///< By priority, then arrival.

  State& state(CallId id);
  Queue& queue(Engine engine) { return queues_[static_cast<size_t>(engine)]; }
  void make_ready(CallId id);
  void enqueue(CallId id, double arrival);
  bool keeps_copy_engine(const Job& done, const Job& next);
  void finish(CallId id);
  void choose_running();

  double now_ = 0;
  std::vector<State> jobs_;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals_;
  std::array<Queue, 5> queues_;
  std::vector<Running> running_;
};

}  // namespace course
