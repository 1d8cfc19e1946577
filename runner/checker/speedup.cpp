#include "checker/speedup.h"

#include <fmt/format.h>

#include <cmath>

#include "support/statistics.h"

namespace course::checker {
namespace {

/// Below this, a right answer and a serial one are too close to tell apart.
constexpr double least_useful_reference = 1.3;
/// A run in which the middle half of the course's own times is wider than this was disturbed.
constexpr double most_spread = 0.1;

}  // namespace

SpeedupJudgement judge_speedup(const SpanSamples& spans, double own_mark,
                               std::optional<double> other_mark, const std::string& baseline) {
  const double mark = other_mark.value_or(own_mark);
  const double serial = median(spans.serial);
  const double reference = serial / median(spans.reference);
  const double speedup = serial / median(spans.student);
  if (!(reference >= least_useful_reference)) {
    return {Verdict::undecided,
            fmt::format("even the course's solution reaches only {:.2f}× here, too little to judge "
                        "by. This GPU cannot overlap the work, or is busy with something else",
                        reference)};
  }
  // The mark keeps the same share of the reference's gain when that gain is smaller.
  const double roomy_reference = 1.14 * own_mark;
  const double needed = std::min(mark, 1 + (mark - 1) * (reference - 1) / (roomy_reference - 1));
  const Verdict verdict = speedup >= needed ? Verdict::pass : Verdict::fail;

  // Noise only adds time. So a pass stands if it holds against the quickest serial run, and a
  // failure only if the machine was steady and the student's quicker runs fail too.
  const bool steady = std::max(spread(spans.serial), spread(spans.reference)) <= most_spread;
  const double least_serial = quantile(spans.serial, 0);
  const bool stands = verdict == Verdict::pass
                          ? steady || least_serial / median(spans.student) >= needed
                          : steady && least_serial / quantile(spans.student, 0.25) < needed;
  if (!stands) {
    return {Verdict::undecided,
            "the times vary too much to judge by. Is something else using the GPU?"};
  }
  return {verdict,
          fmt::format("{:.{}f}× as fast as {}, needs {:.3g}×{}", speedup,
                      std::abs(speedup - needed) < 0.01 ? 3 : 2, baseline, needed,
                      needed < mark
                          ? fmt::format(" (lowered, as the course's solution reaches {:.2f}× here)",
                                        reference)
                          : "")};
}

bool is_far_too_slow(const SpanSamples& spans, double mark) {
  const double at_best = quantile(spans.serial, 0.75) / quantile(spans.student, 0);
  return at_best * (1 + most_spread) < mark &&
         median(spans.serial) / median(spans.reference) >= mark * (1 + most_spread);
}

}  // namespace course::checker
