// The Chrome trace format, which ui.perfetto.dev and chrome://tracing open. Each timeline becomes
// two processes, by engine and by stream, whose threads are its lanes.
#include <fmt/format.h>

#include "report/json_text.h"
#include "report/panes.h"
#include "report/printers.h"
#include "trace/names.h"

namespace course {
namespace {

void add_process(Json& events, int pid, const std::string& name, const Report& report,
                 const Pane& pane, std::string Bar::*lane) {
  events.push_back(
      {{"ph", "M"}, {"name", "process_name"}, {"pid", pid}, {"args", {{"name", name}}}});
  double earliest = 0;  // Viewers drop events at negative times.
  for (const Bar& bar : pane.bars) earliest = std::min(earliest, bar.start_us);
  const auto time = [&](double microseconds) { return rounded(microseconds - earliest, 1000); };

  std::map<std::string, size_t> tids;
  const auto tid_of = [&](const Bar& bar) {
    // Perfetto takes thread ids to be unique across processes.
    const auto [entry, added] =
        tids.try_emplace(bar.*lane, pid * size_t{100'000} + tids.size() + 1);
    if (added) {
      events.push_back({{"ph", "M"},
                        {"name", "thread_name"},
                        {"pid", pid},
                        {"tid", entry->second},
                        {"args", {{"name", bar.*lane}}}});
    }
    return entry->second;
  };
  for (const Bar& bar : pane.bars) {
    Json details{{"times", name_in(time_source_names, pane.source)}};
    if (bar.bytes > 0) details["bytes"] = bar.bytes;
    if (bar.location.line > 0) {
      details["location"] = fmt::format("{}:{}", bar.location.file, bar.location.line);
      details["code"] = trim(report.source_line(bar.location));
    }
    const size_t tid = tid_of(bar);
    events.push_back({{"ph", "X"},
                      {"name", bar.name},
                      {"cat", bar.kind},
                      {"pid", pid},
                      {"tid", tid},
                      {"ts", time(bar.start_us)},
                      {"dur", rounded(time(bar.end_us) - time(bar.start_us), 1000)},
                      {"args", details}});
  }
  for (const RaceLine& race : pane.races) {
    const Bar* from = &pane.bars[race.earlier];
    const Bar* to = &pane.bars[race.later];
    if (to->start_us < from->start_us) std::swap(from, to);  // A flow must run forward.
    const size_t id = events.size();
    for (const Bar* bar : {from, to}) {
      events.push_back({{"ph", bar == from ? "s" : "f"},
                        {"bp", "e"},
                        {"name", race.message},
                        {"cat", "race"},
                        {"id", id},
                        {"pid", pid},
                        {"tid", tids.at(bar->*lane)},
                        {"ts", time(bar->start_us)}});
    }
  }
}

}  // namespace

std::string print_perfetto(const std::vector<Report>& reports, const Terminal&) {
  Json events = Json::array();
  int pid = 0;
  for (const Report& report : reports) {
    for (const Pane& pane : panes_of(report)) {
      const std::string name =
          fmt::format("{}: {}", report.lesson.empty() ? report.title : report.lesson, pane.title);
      add_process(events, ++pid, name + ", by engine", report, pane, &Bar::engine_lane);
      add_process(events, ++pid, name + ", by stream", report, pane, &Bar::stream_lane);
    }
  }
  return json_text({{"traceEvents", std::move(events)}, {"displayTimeUnit", "ms"}}, -1) + '\n';
}

}  // namespace course
