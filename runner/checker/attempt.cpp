#include "checker/attempt.h"

#include "analysis/dataflow.h"
#include "analysis/metrics.h"
#include "checker/session.h"

namespace course::checker {
namespace {

std::uint64_t result_bytes(const RunView& run) { return run.count("n") * sizeof(float); }

std::uint64_t copied_in_streams(const RunView& run) {
  const Trace& trace = run.trace();
  // Where the output is right, copies that add nothing to it do not count.
  const bool is_right = session().right_runs.contains(&run.run);
  const std::vector<std::uint64_t> useful = useful_bytes(trace);
  std::uint64_t total = 0;
  for (size_t i = 0; i < trace.size(); ++i) {
    const Call& call = trace[i];
    const bool crosses_link =
        call.direction == Direction::upload || call.direction == Direction::download;
    const bool is_students = run.symbols().location(call.site).line > 0;
    if (crosses_link && is_students && call.async && call.stream.id != 0)
      total += is_right ? useful[i] : call.bytes;
  }
  return total;
}

bool beats_serial() {
  constexpr double clear_gain = 1.1;
  const std::optional<RunView> serial = first_run_so_far("serial");
  const std::optional<RunView> timed = first_run_so_far("timed");
  return serial && timed && timed->run.finished && !session().has_wrong_output &&
         metrics_of(serial->trace()).span_us > clear_gain * metrics_of(timed->trace()).span_us;
}

}  // namespace

std::uint64_t written_by_kernels(const RunView& run) {
  std::uint64_t total = 0;
  for (const Call& call : run.trace()) {
    for (const Access& access : call.accesses) {
      if (call.action == Action::kernel && access.mode != Mode::read) total += access.bytes();
    }
  }
  return total;
}

bool computes_on_gpu(const RunView& run) {
  return 2 * written_by_kernels(run) >= result_bytes(run);
}

bool queues_work_in_streams() {
  const std::optional<RunView> run = first_run_so_far("output");
  // An answer that gives its sizes in elements copies only a quarter of the bytes.
  return run && computes_on_gpu(*run) &&
         (4 * copied_in_streams(*run) >= result_bytes(*run) || beats_serial());
}

}  // namespace course::checker
