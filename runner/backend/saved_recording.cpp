#include "backend/saved_recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <set>

#include "analysis/ordering.h"
#include "support/error.h"
#include "support/text.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace course {
namespace {

constexpr const char* seed_file = "seed";
constexpr const char* seal_file = "seal";
constexpr const char* seal_heading = "format 1\n";

[[noreturn]] void refuse_as_damaged(const fs::path& folder, const std::string& damage) {
  throw MachineError(
      fmt::format("the recording in {} is damaged: {}", display_path(folder), damage));
}

/// The names of the recording's files. The folder may hold others.
std::vector<std::string> files_of(const Recording& recording) {
  std::vector<std::string> names{seed_file, recording_file};
  for (const Run& run : recording.runs) {
    for (const auto& [name, file] : run.outputs) names.push_back(file);
  }
  return names;
}

std::string source_line(const Program& program) {
  return fmt::format("source {}\n", fingerprint(program.sources.front().text));
}

std::string checksum_line(const fs::path& folder, const std::string& name) {
  return fmt::format("{} {}\n", fingerprint_of_file(folder / name), name);
}

void check_seal(const fs::path& folder, const Program& program, const Recording& recording) {
  const std::string seal = replace_all(read_file(folder / seal_file), "\r\n", "\n");
  if (!seal.starts_with(seal_heading)) refuse_as_damaged(folder, "its seal cannot be read");
  for (const std::string& name : files_of(recording)) {
    if (!contains(seal, checksum_line(folder, name)))
      refuse_as_damaged(folder, name + " has changed since it was saved");
  }
  if (contains(seal, source_line(program))) return;
  throw MachineError(fmt::format(
      "the recording in {} was made from other code than {}. Record this file with --record",
      display_path(folder), program.sources.front().name));
}

std::ptrdiff_t operations_in(const Run& run) {
  return std::count_if(run.trace.begin(), run.trace.end(), [](const Call& call) {
    return is_operation(call) && call.direction != Direction::on_host;
  });
}

size_t streams_in(const Run& run) {
  std::set<int> streams;
  for (const Call& call : run.trace) {
    if (is_operation(call)) streams.insert(call.stream.id);
  }
  return streams.size();
}

void check_output_sizes(const fs::path& folder, const Recording& recording) {
  for (const Run& run : recording.runs) {
    if (!run.outputs.contains("out") || !run.values.contains("n")) continue;
    const std::string& name = run.outputs.at("out");
    if (static_cast<double>(fs::file_size(folder / name)) < run.values.at("n") * sizeof(float))
      refuse_as_damaged(folder, name + " is cut short");
  }
}

/// With no seal, lost lines and another source show only where the runs differ from sim's.
void compare_with_sim(const fs::path& folder, const Recording& measured,
                      const Recording& modelled) {
  if (!measured.finished && measured.faults.empty())
    refuse_as_damaged(folder, "it stops before its end");
  std::map<std::string, const Run*> shortest;
  for (const Run& run : modelled.runs) {
    if (!run.finished || run.name == "tuning") continue;
    const Run*& known = shortest.try_emplace(run.name, &run).first->second;
    if (operations_in(run) < operations_in(*known)) known = &run;
  }
  for (const Run& run : measured.runs) {
    if (!run.finished && measured.finished) refuse_as_damaged(folder, "a run has no end");
    const Run* same = run.finished ? shortest[run.name] : nullptr;
    if (same == nullptr || (operations_in(run) >= operations_in(*same) &&
                            (run.name != "timed" || streams_in(run) == streams_in(*same))))
      continue;
    throw MachineError(
        fmt::format("the recording in {} is damaged, or was made from other code: one of its runs "
                    "has {} in {}, and this code makes {} in {}",
                    display_path(folder), counted(operations_in(run), "operation"),
                    counted(streams_in(run), "stream"), operations_in(*same), streams_in(*same)));
  }
}

}  // namespace

void save_recording(const Outcome& measured, const Program& program, std::uint64_t seed,
                    const fs::path& folder) {
  write_file(folder / seed_file, std::to_string(seed) + '\n');
  fs::copy(measured.folder, folder,
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  std::string seal = seal_heading + source_line(program);
  for (const std::string& name : files_of(measured.recording)) seal += checksum_line(folder, name);
  write_file(folder / seal_file, seal);
}

std::uint64_t seed_of_recording(const fs::path& folder) {
  if (!fs::exists(folder / seed_file) && !fs::exists(folder / recording_file))
    throw UsageError(display_path(folder) + " was not made by --record");
  const std::string text = read_file(folder / seed_file);
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || (*end != '\n' && *end != '\r'))
    refuse_as_damaged(folder, "its seed is not a whole line with a number");
  return seed;
}

SavedRecording load_recording(const fs::path& folder, const Program& program,
                              const Recording& modelled) {
  SavedRecording saved{{{}, {}, folder}, fs::exists(folder / seal_file)};
  Recording& recording = saved.outcome.recording;
  try {
    std::ifstream lines(folder / recording_file);
    recording = read_recording(lines);
  } catch (const DamagedRecording& error) {
    refuse_as_damaged(folder, error.what());
  }
  for (const std::string& name : files_of(recording)) {
    if (!fs::is_regular_file(folder / name)) refuse_as_damaged(folder, name + " is missing");
  }
  if (saved.is_tied_to_source) {
    check_seal(folder, program, recording);
  } else {
    check_output_sizes(folder, recording);
    compare_with_sim(folder, recording, modelled);
  }
  for (const Fault& fault : recording.faults) {
    if (fault.id == ids::recorder_failed) refuse_as_damaged(folder, fault.message.english());
  }
  return saved;
}

}  // namespace course
