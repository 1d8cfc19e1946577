// The state of the simulated CUDA runtime. Operations run at once, in the order of the calls,
// which is always a legal order. Their times come from the model beside it, and whether that order
// was guaranteed is for the analysis to say.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "analysis/device_model.h"
#include "harness/driver.h"
#include "sim/footprint.h"
#include "sim/include/course_sim/types.h"
#include "sim/memory_map.h"
#include "sim/residency.h"
#include "trace/writer.h"

namespace course::sim {

/// Whose code a thread is running.
enum class Context { host, kernel, host_function, runtime };

struct LaunchConfiguration {
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  cudaStream_t stream;
  SiteId site;
  bool is_cooperative = false;
};

struct HostThread {
  int id = 0;
  double time_us = 0;
  double unrecorded_us = 0;  ///< Spent since its last call, besides running counted code.
  double waiting_since_us = 0;
  int idle_calls = 0;  ///< Clock readings and failed queries in a row.
  /// A query has said "not ready" about work that had ended, and it has not slept since.
  bool was_denied_an_answer = false;
  CallId last_call = no_call;
  CallId follows = no_call;  ///< For its next call.
  std::optional<Stream> default_stream;
  std::vector<LaunchConfiguration> configurations;
  std::vector<std::uint64_t> pushed_ranges;
  cudaError_t last_error = cudaSuccess;
  cudaError_t launch_result = cudaSuccess;
  std::atomic<bool> is_awaited_by_host_function = false;
  Footprint footprint;
};

/// What the hooks need at once, kept apart so that it is one instruction away.
struct ThreadLocals {
  Context context;
  Footprint* footprint;
  HostThread* thread;
  std::uint64_t basic_blocks;
};
extern constinit thread_local ThreadLocals here __attribute__((tls_model("initial-exec")));

HostThread& this_thread();

struct CreatedStream {
  Stream stream;
  SiteId site = 0;
};

struct Event {
  int id = 0;
  SiteId site = 0;
  bool timed = true;
  bool recorded = false;
  double time_us = 0;                   ///< Of a record in an earlier run.
  std::optional<Fault> timed_too_soon;  ///< Reported unless the program asks again in time.
};

/// An NVTX range that has begun and not ended.
struct OpenRange {
  std::string name;
  std::optional<int> thread;  ///< A range that was pushed belongs to one thread.
};

/// How often the host of an exercise is told that work is not ready, unless it has waited for it.
constexpr int withheld_answers = 16;

class Runtime {
 public:
  Runtime();

  const Profile profile;
  const bool whole_program;
  MemoryMap memory;
  Residency residency;
  RecordingWriter writer;
  driver::Conditions conditions;
  std::optional<Call> refused_pinning;  ///< The last call of this run that failed by `conditions`.
  std::map<cudaStream_t, CreatedStream> streams;
  std::map<cudaEvent_t, Event> events;
  std::recursive_mutex mutex;
  std::atomic<int> running_threads = 1;
  std::set<const HostThread*> host_threads;  ///< The running ones, once there has been a second.
  std::atomic<bool> heap_is_shared = false;  ///< With the GPU or host functions, so frees matter.
  int last_id = 2;  ///< Of streams, events and threads. 1 and 2 are CUDA's own stream handles.
  cudaError_t sticky_error = cudaSuccess;
  cudaError_t unnoticed_error = cudaSuccess;  ///< Becomes sticky when the host next waits.
  bool last_error_reported = false;
  bool driver_finished = false;
  bool frees_failed = false;  ///< As every call does after a kernel's fault. So nothing is a leak.
  std::map<std::uint64_t, OpenRange> ranges;  ///< By id, which ascends.
  std::uint64_t kernel_prints = 0;
  std::string kernel_output;  ///< Printed when the host next waits, as on a GPU.

  /// Where the user's code is now. Within a kernel, the launch is its caller.
  SiteId site(SiteId caller = 0) { return site_at(user_frames(), caller); }
  SiteId site_at(Frames frames, SiteId caller);
  void report(const Fault& fault);
  [[noreturn]] void stop(const Fault& fault, int status = 1);
  /// Reports a cudaEventElapsedTime that failed for this record of the event, and was not repeated.
  void report_lost_time(Event& event);
  Allocation& add_allocation(const Allocation& allocation, const std::string& name = "");

  /// Records the call after the host code that led to it, and moves the thread's clock past it.
  CallId submit(Call call);

  /// Records what the thread has done since its last call.
  void record_host_code();

  /// Lets a little time pass in a loop that waits by asking; more, the longer it has waited.
  void idle(double least_us);

  /// Whether these calls have ended by the calling thread's clock.
  bool ended(const std::vector<CallId>& calls);

  /// In an exercise, the first queries of work that nobody waited for say "not ready", as a slower
  /// GPU would. Otherwise a query whose answer is ignored would pass for a wait.
  bool withholds_answer(const std::vector<CallId>& calls);

  /// When the call would start if it were queued now, as far as the calls so far decide that.
  double expected_start(const Call& call);

  CallId call_count() const { return next_call_; }
  const Ordering& ordering() const { return ordering_; }
  double time_of(const Event& event) const;

  void begin_run(const std::string& name);
  void end_run();
  void print_kernel_output();

 private:
  CallId append(Call call);
  void start_afresh();

  std::map<Frames, SiteId> site_ids_;
  std::vector<const Frames*> site_frames_{nullptr};
  std::set<std::pair<std::string, std::vector<SiteId>>> reported_;
  Ordering ordering_;
  DeviceModel device_;
  CallId next_call_ = 0;
  double waited_until_us_ = 0;
  std::map<CallId, int> queried_;
  bool recording_ = false;
};

Runtime& runtime();

/// Holds the runtime's lock, and keeps the hooks quiet while the runtime's own code runs.
class InsideRuntime {
 public:
  InsideRuntime() : outer_(std::exchange(here.context, Context::runtime)) {
    runtime().mutex.lock();
  }
  InsideRuntime(const InsideRuntime&) = delete;
  InsideRuntime& operator=(const InsideRuntime&) = delete;
  ~InsideRuntime() {
    runtime().mutex.unlock();
    here.context = outer_;
  }

  Context outer() const { return outer_; }

 private:
  Context outer_;
};

/// Runs the user's kernel or host function from within the runtime. A host function has a
/// footprint of its own.
class InsideOperation {
 public:
  explicit InsideOperation(Context context, Footprint* footprint = nullptr) : outer_(here) {
    here.context = context;
    here.footprint = footprint;
    here.basic_blocks = 0;
  }
  InsideOperation(const InsideOperation&) = delete;
  InsideOperation& operator=(const InsideOperation&) = delete;
  ~InsideOperation() { here = outer_; }

 private:
  ThreadLocals outer_;
};

/// A rough time for the host code that the calling thread has run, which it then forgets.
double take_host_time(const Footprint::Summary& touched);

}  // namespace course::sim
