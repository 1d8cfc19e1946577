#include "analysis/cause_texts.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace course {
namespace {

Finding slow(std::string id, std::string message, std::string fix) {
  return {std::move(id), Severity::warning, std::move(message), std::move(fix), {}, {}};
}

Finding implicit_sync_text(const Call& call) {
  const char* fix = "Allocate before the first copy, reuse the buffers, and free them at the end.";
  if (call.action == Action::free) {
    return slow("implicit-sync",
                fmt::format("this {} waits for the whole device\n"
                            "Nothing more is queued until all earlier work has ended.",
                            call.name),
                fix);
  }
  return slow("implicit-sync",
              fmt::format("this {} holds the host while the GPU waits for work", call.name), fix);
}

Finding text_for(CauseKind kind, const Call& call) {
  const std::string noun = noun_for(call);
  switch (kind) {
    case CauseKind::one_buffer:
      return slow("low-overlap",
                  "there are too few buffers to keep the engines busy\n"
                  "A piece of work cannot start until an earlier one is done with its buffer.",
                  "Use one more buffer in turn, with a stream of its own.");
    case CauseKind::single_stream:
      return slow("single-stream",
                  "independent work is queued in one stream\n"
                  "A stream runs one thing at a time, in order, however many engines are idle.",
                  "Send pieces of work that do not need each other to different streams.");
    case CauseKind::event_wait:
      return slow("low-overlap",
                  "this stream waits for more than it needs\n"
                  "The event was recorded after work that has nothing to do with what follows.",
                  "Wait only for the last use of the buffers that the next operation touches.");
    case CauseKind::early_cpu_work:
      return slow("low-overlap",
                  "this CPU work comes before the GPU has all of its own\n"
                  "While the host is busy here, it queues nothing.",
                  "Queue every copy and kernel first.");
    case CauseKind::implicit_sync: return implicit_sync_text(call);
    case CauseKind::host_sync:
      return slow(
          "host-sync",
          fmt::format("this {} holds the host\n"
                      "Until the wait ends, the host neither queues more work nor does its own.",
                      call.name),
          "Move the wait to where the host needs the result.");
    case CauseKind::default_stream:
      return slow("default-stream",
                  fmt::format("this {} is in the default stream\n"
                              "It waits for earlier work there and in every blocking stream, and "
                              "later work waits for it.",
                              noun),
                  call.action == Action::kernel
                      ? "Pass a stream of your own as the fourth launch argument."
                      : "Queue it in a stream of your own.");
    case CauseKind::blocking_copy:
      return slow("blocking-copy",
                  fmt::format("this {} holds the host for the whole {}\n"
                              "It is in the default stream too, so it waits for earlier work.",
                              call.name, noun),
                  "Use cudaMemcpyAsync in a stream of your own.");
    case CauseKind::pageable_copy:
      return slow("pageable-copy",
                  fmt::format("this {} uses pageable memory\n"
                              "The driver passes it through a staging buffer, which is slow and "
                              "can hold the host.",
                              noun),
                  "Use pinned memory, from cudaMallocHost or cudaHostRegister.");
    case CauseKind::redundant_copy:
      return slow("redundant-copy", fmt::format("nothing uses the bytes of this {}", noun),
                  "Remove it.");
  }
  return {};
}

}  // namespace

Finding finding_for(const Cause& cause, const Trace& trace, const Symbols& symbols) {
  Finding finding = text_for(cause.kind, trace[cause.calls.front()]);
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
  if (cause.kind == CauseKind::redundant_copy && from_that_line > std::ssize(cause.calls)) {
    finding.message += fmt::format(", in {} of its {} calls", cause.calls.size(), from_that_line);
    finding.fix = "Leave those out.";
  }
  constexpr size_t most_lines = 6;
  finding.locations = locations_of(symbols, sites);
  finding.locations.resize(std::min(finding.locations.size(), most_lines));
  return finding;
}

}  // namespace course
