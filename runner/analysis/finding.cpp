#include "analysis/finding.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"
#include "trace/names.h"

namespace course {

void add_once(Findings& findings, Finding finding) {
  const bool known = std::any_of(findings.begin(), findings.end(), [&](const Finding& other) {
    return other.id == finding.id &&
           std::is_permutation(other.locations.begin(), other.locations.end(),
                               finding.locations.begin(), finding.locations.end());
  });
  if (!known) findings.push_back(std::move(finding));
}

void add_once(Findings& findings, const Findings& more) {
  for (const Finding& finding : more) add_once(findings, finding);
}

bool has_finding(const Findings& findings, const std::string& id) {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return finding.id == id; });
}

std::vector<Location> locations_of(const Symbols& symbols, const std::vector<SiteId>& sites) {
  std::vector<Location> locations;
  for (const SiteId site : sites) {
    const Location& location = symbols.location(site);
    if (location.line > 0 && std::count(locations.begin(), locations.end(), location) == 0) {
      locations.push_back(location);
    }
  }
  return locations;
}

std::string noun_for(const Call& call) {
  switch (call.action) {
    case Action::copy:
      if (call.direction == Direction::upload) return "upload";
      return call.direction == Direction::download ? "download" : "copy";
    case Action::memset: return "memset";
    case Action::kernel: return "kernel";
    case Action::host_function: return "host function";
    case Action::record_event: return "event record";
    case Action::host_code: return "host code";
    case Action::given_work: return "CPU work";
    default: return call.name;
  }
}

std::string describe(const Symbols& symbols, BufferId id) {
  const Buffer& buffer = symbols.buffers[id];
  const std::string memory = fmt::format("{} memory", name_in(memory_names, buffer.memory));
  const std::string line = at_line(symbols, buffer.site);
  const std::string origin =
      line.empty() ? "" : (buffer.memory == Memory::registered ? "pinned" : "allocated") + line;
  if (buffer.name.empty())
    return origin.empty() ? memory : fmt::format("the {} {}", memory, origin);
  return fmt::format("`{}` ({}{}{})", buffer.name, memory, origin.empty() ? "" : ", ", origin);
}

std::string at_line(const Symbols& symbols, SiteId site) {
  const int line = symbols.location(site).line;
  return line > 0 ? fmt::format(" at line {}", line) : "";
}

Findings fault_findings(const Recording& recording) {
  Findings findings;
  for (const Fault& fault : recording.faults) {
    const std::string buffer = describe(recording.symbols, fault.buffer);
    add_once(findings, {fault.id,
                        Severity::error,
                        replace_all(fault.message, "{buffer}", buffer),
                        fault.fix,
                        locations_of(recording.symbols, fault.sites),
                        {}});
  }
  return findings;
}

}  // namespace course
