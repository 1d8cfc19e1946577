#include "analysis/cause_texts.h"

#include <algorithm>
#include <set>

#include "findings/kinds.h"

namespace course {
namespace {

const Kind& kind_for(CauseKind cause, const Call& call) {
  switch (cause) {
    case CauseKind::one_buffer: return kinds::too_few_buffers;
    case CauseKind::single_stream: return kinds::single_stream;
    case CauseKind::event_wait: return kinds::needless_event_wait;
    case CauseKind::early_cpu_work: return kinds::early_cpu_work;
    case CauseKind::implicit_sync:
      return call.action == Action::free ? kinds::free_waits : kinds::allocation_waits;
    case CauseKind::host_sync: return kinds::host_waits;
    case CauseKind::default_stream:
      return call.action == Action::kernel ? kinds::kernel_in_default_stream
                                           : kinds::in_default_stream;
    case CauseKind::blocking_copy: return kinds::blocking_copy;
    case CauseKind::pageable_copy: return kinds::pageable_copy;
    case CauseKind::redundant_copy: break;
  }
  return kinds::unused_copy;
}

}  // namespace

Finding finding_for(const Cause& cause, const Trace& trace, const Symbols& symbols) {
  // Where the cause is spread over several lines, its operations stand for it.
  const bool spread = cause.kind <= CauseKind::single_stream;
  std::set<SiteId> seen;
  std::vector<SiteId> sites;
  for (const CallId id : cause.calls) {
    const Call& call = trace[id];
    if ((!spread || is_operation(call)) && seen.insert(call.site).second)
      sites.push_back(call.site);
  }
  const auto from_that_line = std::count_if(
      trace.begin(), trace.end(), [&](const Call& call) { return seen.contains(call.site); });
  const bool only_some =
      cause.kind == CauseKind::redundant_copy && from_that_line > std::ssize(cause.calls);
  const Call& first = trace[cause.calls.front()];
  Finding finding = finding_of(only_some ? kinds::some_unused_copies : kind_for(cause.kind, first),
                               {{"call", first.name},
                                {"operation", noun_of(first)},
                                {"unused", cause.calls.size()},
                                {"all", from_that_line}},
                               locations_of(symbols, sites));
  constexpr size_t most_lines = 6;

  finding.locations.resize(std::min(finding.locations.size(), most_lines));
  return finding;
}

}  // namespace course
