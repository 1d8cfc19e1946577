// How well the copies of a run overlap its kernels.
#pragma once

#include "analysis/metrics.h"
#include "checker/timing.h"
#include "checker/work.h"
#include "support/language.h"

namespace course::checker {

/// The copies in this direction that move any data.
inline std::vector<const Call*> copies_in(const RunView& run, Direction direction) {
  return calls_where(
      run, [&](const Call& call) { return call.direction == direction && call.bytes > 0; });
}

/// The share of those copies' time during which a kernel runs too.
inline double overlap_of(const RunView& run, Direction direction) {
  std::vector<CallId> calls;
  for (CallId id = 0; id < std::ssize(run.trace()); ++id) {
    const Call& call = run.trace()[id];
    if (call.action == Action::kernel || (call.direction == direction && call.bytes > 0))
      calls.push_back(id);
  }
  return metrics_of(run.trace(), calls).overlap;
}

/// A pipeline is far above this share, and a single stream is at 0.
constexpr double least_overlap = 0.25;

/// Fails the case with a finding of this kind, unless those copies have that share. The finding's
/// argument is "percent".
inline void expect_overlap(const RunView& run, Direction direction, const Kind& kind) {
  const double share = overlap_of(run, direction);
  if (share >= least_overlap) return;
  if (!run.measured()) require_reliable_time(run.trace());
  fail_with(finding_at(run, copies_in(run, direction), kind,
                       {{"percent", static_cast<int>(100 * share)}}));
}

}  // namespace course::checker
