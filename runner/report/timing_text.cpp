#include "report/timing_text.h"

#include <algorithm>

#include "support/language.h"
#include "support/text.h"

namespace course {
namespace {

std::string overlap_sentence(double overlap) {
  return ' ' + tr("{:.0f}% of the copy time overlaps a kernel.", 100 * overlap);
}

std::string summary_of(const std::string& title, const Phase& phase, const Timing& timing) {
  const std::string text = tr("{} ({}): {}, {:.2f}× as fast as {}.", title, phase.name,
                              time_with_source(phase.metrics.span_us, timing.source),
                              phase.speedup(), tr(timing.baseline));
  return phase.metrics.overlap >= 0.005 ? text + overlap_sentence(phase.metrics.overlap) : text;
}

std::vector<std::string> summaries_by_name(const Timing& timing) {
  constexpr size_t most_names = 6;
  struct Group {
    size_t first;
    size_t count = 0;
    Phase total;
  };
  std::map<std::string, Group> by_name;
  for (size_t i = 0; i < timing.phases.size(); ++i) {
    const Phase& phase = timing.phases[i];
    Group& group = by_name.try_emplace(phase.name, Group{i, 0, {phase.name}}).first->second;
    ++group.count;
    group.total.metrics.span_us += phase.metrics.span_us;
    group.total.metrics.sum_us += phase.metrics.sum_us;
  }
  std::vector<Group> groups;
  groups.reserve(by_name.size());
  for (const auto& entry : by_name) groups.push_back(entry.second);
  std::ranges::sort(groups, std::greater(),
                    [](const Group& group) { return group.total.metrics.span_us; });
  groups.resize(std::min(groups.size(), most_names));
  std::ranges::sort(groups, {}, &Group::first);
  std::vector<std::string> sentences;
  sentences.reserve(groups.size() + 1);
  for (const Group& group : groups) {
    sentences.push_back(summary_of(
        group.count == 1 ? tr("Phase {}", group.first + 1) : tr("{} phases together", group.count),
        group.total, timing));
  }
  if (by_name.size() > most_names)
    sentences.push_back(tr("The other phases are shorter. --format json shows all."));
  return sentences;
}

}  // namespace

bool shows_speedup(const Timing& timing) {
  return timing.aims_at_overlap || timing.baseline != one_operation_at_a_time;
}

std::string time_with_source(double microseconds, TimeSource source) {
  return source == TimeSource::measured ? tr("{} (measured)", duration(microseconds))
                                        : tr("{} (modelled)", duration(microseconds));
}

std::string timing_origin(const Timing& timing) {
  if (timing.source == TimeSource::modelled)
    return tr("The times are modelled for {}: they are calculated, not measured.", timing.device);
  return timing.runs > 1 ? tr("The times are measured on {}, as the median of {} runs.",
                              timing.device, timing.runs)
                         : tr("The times are measured on {}.", timing.device);
}

std::string timing_summary(const Timing& timing, const Trace& timeline) {
  if (timing.phases.size() > 1) {
    double phases_us = 0;
    for (const Phase& phase : timing.phases) phases_us += phase.metrics.span_us;
    return tr(
        "The total time is {}. The GPU's work takes {} of that, in {} phases, and the host's work "
        "takes the rest.",
        time_with_source(timing.span_us, timing.source), duration(phases_us), timing.phases.size());
  }
  const auto uses = [&](Row row) {
    return std::any_of(timeline.begin(), timeline.end(),
                       [&](const Call& call) { return row_of(call) == row; });
  };
  if (!shows_speedup(timing))
    return tr("The work takes {}.", time_with_source(timing.span_us, timing.source));
  std::string text = tr("The work takes {}, which is {:.2f}× as fast as {} ({}).",
                        time_with_source(timing.span_us, timing.source), timing.speedup(),
                        tr(timing.baseline), duration(timing.serial_us));
  if (!timing.aims_at_overlap) return text;
  const bool copies = uses(Row::upload) || uses(Row::download);
  if (copies && uses(Row::kernel) && !uses(Row::cpu)) text += overlap_sentence(timing.overlap);
  const double percent_less = 100 * (1 - timing.bound_us / timing.span_us);
  return text + ' ' +
         (percent_less < 1
              ? tr("That is the best possible time for this work (the hardware's bound).")
              : tr("The best possible time for this work (the hardware's bound) is {}, which is "
                   "{:.0f}% less.",
                   duration(timing.bound_us), percent_less));
}

std::vector<std::string> phase_summaries(const Timing& timing) {
  if (timing.phases.size() > most_phases_shown) return summaries_by_name(timing);
  std::vector<std::string> sentences;
  for (size_t i = 0; i < timing.phases.size() && timing.phases.size() > 1; ++i)
    sentences.push_back(summary_of(tr("Phase {}", i + 1), timing.phases[i], timing));
  return sentences;
}

}  // namespace course
