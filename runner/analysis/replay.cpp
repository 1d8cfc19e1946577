#include "analysis/replay.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/device_model.h"
#include "support/interrupt.h"

namespace course {
namespace {

struct ReplayedThread {
  std::vector<CallId> tasks;
  size_t next = 0;
  double time = 0;
  bool submitted = false;  ///< Whether tasks[next] is with the device.
};

class Replay {
 public:
  explicit Replay(const std::vector<Task>& tasks)
      : tasks_(tasks), times_(tasks.size(), Times{0, -1, 0, 0}) {
    for (CallId id = 0; id < std::ssize(tasks); ++id)
      threads_[tasks[id].thread].tasks.push_back(id);
  }

  std::vector<Times> run() {
    while (true) {
      throw_if_interrupted();
      release_threads();
      ReplayedThread* soonest = nullptr;
      double soonest_time = INFINITY;
      for (auto& [id, thread] : threads_) {
        const double time = submission_time(thread);
        if (time < soonest_time) {
          soonest = &thread;
          soonest_time = time;
        }
      }
      // An event on the device may free a thread that has something to submit sooner.
      if (device_.advance(soonest_time)) continue;
      if (soonest == nullptr) break;
      submit_next(*soonest, soonest_time);
    }
    for (CallId id = 0; id < std::ssize(times_); ++id) {
      times_[id].start = device_.start_of(id);
      times_[id].end = device_.end_of(id);
    }
    return std::move(times_);
  }

 private:
  void release_threads() {
    for (auto entry = threads_.begin(); entry != threads_.end();) {
      ReplayedThread& thread = entry->second;
      const CallId id = thread.tasks[thread.next];
      const double released = thread.submitted ? device_.released_at(id, tasks_[id].hold) : -1;
      if (released >= 0) {
        thread.time = times_[id].returned =
            std::max(thread.time, released) + tasks_[id].host_after_us;
        thread.submitted = false;
        ++thread.next;
      }
      entry = thread.next == thread.tasks.size() ? threads_.erase(entry) : std::next(entry);
    }
  }

  double submission_time(const ReplayedThread& thread) const {
    if (thread.submitted) return INFINITY;
    const Task& task = tasks_[thread.tasks[thread.next]];
    const double other = task.follows == no_call ? 0 : times_[task.follows].returned;
    return other < 0 ? INFINITY : std::max(thread.time, other) + task.host_before_us;
  }

  void submit_next(ReplayedThread& thread, double time) {
    const CallId id = thread.tasks[thread.next];
    const Task& task = tasks_[id];
    times_[id].called = time - task.host_before_us;
    device_.submit(id, task.job, task.after, time);
    thread.time = time;
    thread.submitted = true;
  }

  const std::vector<Task>& tasks_;
  std::vector<Times> times_;
  std::map<int, ReplayedThread> threads_;
  DeviceModel device_;
};

}  // namespace

std::vector<Times> replay(const std::vector<Task>& tasks) { return Replay(tasks).run(); }

void model_times(Trace& trace, const Profile& profile) {
  Ordering ordering;
  std::vector<Task> tasks;
  tasks.reserve(trace.size());
  for (CallId id = 0; id < std::ssize(trace); ++id) {
    tasks.push_back(task_for(trace[id], ordering.add(id, trace[id]), profile));
  }
  set_times(trace, replay(tasks));
}

void set_times(Trace& trace, const std::vector<Times>& times) {
  for (size_t i = 0; i < trace.size(); ++i) {
    Times& own = trace[i].times = times[i];
    if (!is_queued(trace[i]))
      own = {own.called, own.returned, own.called,
             trace[i].action == Action::given_work ? own.called + trace[i].work_us : own.returned};
  }
}

}  // namespace course
