#include "backend/outcome.h"

#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <fstream>

#include "findings/kinds.h"
#include "support/error.h"
#include "support/text.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace course {
namespace {

bool is_left_by_course(const Finding& finding) {
  return (finding.id == ids::leak || finding.id == ids::not_destroyed) && finding.locations.empty();
}

Text advice_for_crash(int signal, const std::string& errors) {
  if (signal == SIGSEGV || signal == SIGBUS) return kinds::look_for_bad_pointer;
  if (signal == SIGFPE) return kinds::look_for_division;
  if (signal == SIGILL || signal == SIGTRAP) return kinds::look_for_missing_return;
  if (signal != SIGABRT) return {};
  return contains(errors, "terminate called") ? kinds::uncaught_exception
                                              : kinds::assertion_or_heap;
}

const Kind& kind_of_timeout(const Outcome& outcome) {
  if (outcome.is_too_slow) return kinds::too_slow_for_sim;
  return outcome.lacked_openmp_threads ? kinds::timed_out_without_openmp : kinds::timed_out;
}

std::optional<Finding> bad_ending(const Outcome& outcome, EntryPoint entry_point,
                                  const Limits& limits) {
  const ProcessResult& process = outcome.process;
  switch (process.ending) {
    case Ending::signalled:
      return finding_of(kinds::crashed, {{"signal", strsignal(process.code)},
                                         {"advice", advice_for_crash(process.code, process.err)}});
    case Ending::timed_out:
      return finding_of(kind_of_timeout(outcome),
                        {{"seconds", fmt::format("{:g}", limits.seconds)}});
    case Ending::flooded:
      return finding_of(kinds::printed_too_much, {{"size", byte_size(limits.output_bytes)}});
    case Ending::out_of_memory:
      return finding_of(kinds::used_too_much_memory, {{"size", byte_size(limits.memory_bytes)}});
    case Ending::too_many_threads:
      return finding_of(kinds::too_many_threads, {{"count", most_sandboxed_threads}});
    case Ending::too_many_files:
      return finding_of(kinds::too_many_files, {{"count", most_sandboxed_files},
                                                {"size", byte_size(most_sandboxed_file_bytes)}});
    case Ending::exited: break;
  }
  if (entry_point == EntryPoint::whole_program || outcome.recording.finished) return std::nullopt;
  // After an error, ending the program is what a check macro is for.
  if (process.code != 0 && has_error(outcome.findings)) return std::nullopt;
  return finding_of(kinds::exited_early, {{"status", process.code}});
}

}  // namespace

void throw_if_run_was_disturbed(const ProcessResult& process, const Command& command) {
  // No mistake in a program raises these.
  const bool killed =
      process.ending == Ending::signalled &&
      (process.code == SIGKILL || process.code == SIGTERM || process.code == SIGHUP ||
       process.code == SIGINT || process.code == SIGQUIT || process.code == SIGXCPU);
  if (killed) {
    throw MachineError(fmt::format("something outside the runner stopped the program: {}",
                                   strsignal(process.code)));
  }
  if (process.ending == Ending::too_many_files && !command.sandbox) {
    throw MachineError("this machine limits the size of files, and the program reached the limit");
  }
  const size_t said = process.err.rfind(cannot_record_message);
  if (process.code == cannot_record_status && said != std::string::npos) {
    throw MachineError(std::string(trim(process.err.substr(said, 500))));
  }
}

Outcome read_outcome(const fs::path& folder, ProcessResult process) {
  Outcome outcome{{}, {}, folder, std::move(process)};
  try {
    std::ifstream lines(folder / recording_file);
    // A refusal should be quick, and half a trace says little. The status is only a hint.
    if (outcome.process.code == call_limit_status) {
      outcome.recording = read_recording(lines, Calls::skip);
      const std::vector<Fault>& faults = outcome.recording.faults;
      outcome.too_many_calls = !faults.empty() && faults.back().id == ids::limit;
      lines.clear();
      lines.seekg(0);
    }
    if (!outcome.too_many_calls) outcome.recording = read_recording(lines);
  } catch (const DamagedRecording& error) {
    outcome.findings.push_back(
        finding_of(kinds::damaged_its_recording, {{"damage", error.what()}}));
  }
  return outcome;
}

void explain_outcome(Outcome& outcome, EntryPoint entry_point, const Limits& limits) {
  Finding last_seen;
  for (Finding& finding : fault_findings(outcome.recording)) {
    if (finding.id == ids::stopped_here) {
      last_seen = finding;
    } else if (finding.id != ids::not_checked && !is_left_by_course(finding)) {
      if (finding.id == ids::leak && entry_point == EntryPoint::whole_program)
        finding.severity = Severity::note;
      // A program may time its work only when that is ready, but an exercise needs its figure.
      if (is_of_kind(finding, kinds::elapsed_too_soon) && entry_point == EntryPoint::whole_program)
        finding.severity = Severity::warning;
      add_once(outcome.findings, finding);
    }
  }
  if (std::optional<Finding> ending = bad_ending(outcome, entry_point, limits)) {
    ending->locations = last_seen.locations;
    // sim knows when the conditions of the run are the likely cause.
    if (!last_seen.fix.empty()) ending->fix = last_seen.fix;
    add_once(outcome.findings, *ending);
  }
}

}  // namespace course
