#include "backend/execution.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <thread>

#include "analysis/races.h"
#include "analysis/replay.h"
#include "backend/saved_recording.h"
#include "findings/kinds.h"
#include "harness/environment.h"
#include "support/error.h"
#include "support/installation.h"
#include "support/language.h"
#include "toolchain/cache.h"
#include "toolchain/confinement.h"
#include "toolchain/cuda_versions.h"
#include "toolchain/diagnostics.h"
#include "toolchain/gpu_build.h"
#include "toolchain/sim_build.h"
#include "toolchain/symbolizer.h"
#include "trace/writer.h"

namespace course {
namespace {

std::string library_path(const std::vector<fs::path>& folders) {
  std::string path;
  for (const fs::path& folder : folders) path += (path.empty() ? "" : ":") + folder.string();
  const std::optional<std::string> inherited = environment("LD_LIBRARY_PATH");
  return inherited ? path + ':' + *inherited : path;
}

/// Two exercises that are timed on one GPU at once would spoil each other's times.
Descriptor wait_for_turn_on(const Gpu& gpu) {
  while (true) {
    if (Descriptor turn = try_lock_file(cache_dir() / "gpu-turns" / gpu.id)) return turn;
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

void set_up_test(const TestSetup& test, const fs::path& folder, Command& command) {
  command.directory = folder / working_directory;
  fs::create_directory(command.directory);
  for (const auto& [name, content] : test.files) write_file(command.directory / name, content);
  command.input = Input::none;
  command.input_file = folder / "input";
  write_file(command.input_file, test.input);
  command.environment[harness::dirty_memory_variable] = "1";
  if (test.skips_kernels) command.environment[harness::skip_kernels_variable] = "1";
}

bool made_progress_within(const fs::path& folder, double seconds) {
  std::error_code absent;
  const fs::file_time_type written = fs::last_write_time(folder / harness::progress_file, absent);
  return !absent &&
         fs::file_time_type::clock::now() - written < std::chrono::duration<double>(seconds);
}

Outcome run_and_read(const Command& command, const fs::path& folder) {
  ProcessResult process = run_process(command);
  throw_if_run_was_disturbed(process, command);
  return read_outcome(folder, std::move(process));
}

}  // namespace

Execution::Execution(const Program& program, const RunOptions& options)
    : program_(program), options_(options) {
  auto on_sim = std::async(std::launch::async, [this] { build_and_run_on_sim(); });
  if (const std::optional<Build> build = build_if_gpu_works()) {
    gpu_build_ = *build;
    nvcc_errors_ = build->findings;
  }
  if (options.backend == Backend::automatic) ask_nvcc();
  on_sim.get();
  settle_compile_errors();
  note_what_sim_missed();
  if (!is_fit_for_gpu()) return;
  if (!options.replay.empty()) {
    SavedRecording saved = load_recording(options.replay, program, modelled_.recording);
    measured_ = std::move(saved.outcome);
    if (!saved.is_tied_to_source) {
      unchecked_.emplace_back(
          tr("The recording does not say which code it was made from, so it may belong to another "
             "file."));
    }
    explain_outcome(*measured_, entry_point(), options.limits);
  }
  measure_again();
}

Execution::Execution(const Execution& built, const RunOptions& options)
    : program_(built.program_),
      options_(options),
      toolkit_(built.toolkit_),
      sim_build_(built.sim_build_) {
  if (options.backend != Backend::sim) {
    gpu_ = built.gpu_;
    gpu_build_ = built.gpu_build_;
  }
  if (sim_build_) {
    run_on_sim();
  } else {
    modelled_ = built.modelled_;
  }
  note_what_sim_missed();
  if (is_fit_for_gpu()) measure_again();
}

void Execution::note_what_sim_missed() {
  if (modelled_.is_unsupported())
    unchecked_.emplace_back(
        tr("Races and memory faults were not checked, because sim cannot run this code."));
  if (modelled_.lacked_openmp_threads)
    unchecked_.emplace_back(tr("sim ignores OpenMP directives, so their code ran in one thread."));
  note_what_was_missed(modelled_.recording);
}

void Execution::note_what_was_missed(const Recording& recording) {
  for (const Fault& fault : recording.faults) {
    if (fault.id != ids::not_checked) continue;
    const std::string sentence = worded(fault.message);
    if (std::ranges::count(unchecked_, sentence) == 0) unchecked_.push_back(sentence);
  }
}

std::optional<Build> Execution::build_if_gpu_works() {
  if (options_.backend == Backend::sim || !options_.replay.empty()) return std::nullopt;
  toolkit_ = find_toolkit();
  const auto build_for = [&](int architecture, const char* folder) {
    return build_for_gpu(program_, *toolkit_, architecture, fresh_folder(folder));
  };
  // The driver is slow to answer, so nvcc starts on the GPU that was here last time.
  const int guess = toolkit_problem(toolkit_) || cupti_problem(toolkit_) ? 0 : last_architecture();
  std::future<Build> early =
      guess == 0 ? std::future<Build>() : std::async(std::launch::async, build_for, guess, "early");
  gpu_ = find_gpu();
  std::optional<Problem> problem = gpu_backend_problem(gpu_, toolkit_);
  try {
    if (!problem)
      return guess == gpu_.architecture ? early.get() : build_for(gpu_.architecture, "gpu");
  } catch (const MachineError& error) {
    problem = {tr("nvcc does not work here"),
               fmt::format("{}\n{}\n", tr("`runner doctor` may help."), error.what())};
  }
  if (options_.backend == Backend::gpu) {
    throw MachineError(tr("the gpu back end cannot run: {}. {} Or use --backend sim.",
                          problem->what, problem->fix));
  }
  gpu_ = {};
  backend_note_ = tr("The code ran on sim, because {}.", problem->what);
  return std::nullopt;
}

void Execution::ask_nvcc() {
  if (nvcc_errors_ || toolkit_problem(toolkit_)) return;
  try {
    nvcc_errors_ = nvcc_errors(program_, *toolkit_, fresh_folder("gpu"));
  } catch (const MachineError&) {
    backend_note_ += ' ' + tr("nvcc does not work here: see `runner doctor`.");
    toolkit_.reset();
  }
}

void Execution::settle_compile_errors() {
  if (compiles()) {
    if (!nvcc_errors_ || nvcc_errors_->empty()) return;
    if (const auto mismatch = as_version_mismatch(nvcc_errors_->front(), toolkit_->version))
      return do_without_nvcc(*mismatch);
    // A toolkit may be installed without cuBLAS, say, and that is no mistake of the code's either.
    if (!modelled_.is_unsupported() || !as_unsupported(*nvcc_errors_)) modelled_ = {*nvcc_errors_};
    return;
  }
  const Finding error = modelled_.findings.front();
  if (error.locations.empty()) return;  // A linker error, which nvcc -c would not see.
  if (!toolkit_) toolkit_ = find_toolkit();
  ask_nvcc();
  if (!nvcc_errors_ || !nvcc_errors_->empty()) return;
  // Code that only sim cannot compile is no mistake of its author's.
  modelled_.findings = {
      finding_of(kinds::only_nvcc_compiles, {{"error", error.message}}, error.locations)};
}

/// The course supports CUDA 12 and 13, so code for the one that is not installed is not wrong.
void Execution::do_without_nvcc(const Finding& mismatch) {
  const std::string why =
      tr("nvcc here is CUDA {}, and {}", version_text(toolkit_->version), mismatch.headline());
  if (options_.backend == Backend::gpu)
    throw MachineError(tr("the gpu back end cannot run this code: {}. {} Or use --backend sim.",
                          why, worded(mismatch.fix)));
  if (!has_finding(modelled_.findings, ids::cuda_version)) modelled_.findings.push_back(mismatch);
  if (!gpu_.name.empty()) backend_note_ = tr("The code ran on sim, because {}.", why);
  gpu_ = {};
  unchecked_.push_back(tr("The code was not checked by nvcc, which is CUDA {} here.",
                          version_text(toolkit_->version)));
}

/// What crashed or hung on sim stays off the GPU, which an endless kernel would tie up.
bool Execution::is_fit_for_gpu() const {
  const bool ended_well =
      modelled_.process.ending == Ending::exited &&
      (modelled_.recording.finished || entry_point() == EntryPoint::whole_program);
  return modelled_.is_unsupported() || modelled_.is_too_slow || (modelled_.ran() && ended_well);
}

Findings Execution::findings() const {
  Findings all = modelled_.findings;
  for (const Run& run : modelled_.recording.runs) {
    add_once(all, find_races(run.trace, modelled_.recording.symbols, options_.allowed_advice));
  }
  for (Finding finding : measured_ ? measured_->findings : Findings()) {
    finding.is_from_gpu = true;
    add_once(all, std::move(finding));
  }
  for (Finding& finding : all) {
    if (finding.id != ids::unsupported) continue;
    finding.fix = measured_ ? kinds::do_without_for_full_verdict : kinds::do_without_for_verdict;
  }
  return all;
}

bool Execution::measure_again() {
  if (!gpu_build_) return false;
  try {
    run_on_gpu();
  } catch (const MachineError& error) {
    if (options_.backend == Backend::gpu) throw;
    backend_note_ = tr("The code ran on sim, because {}.", error.what());
    gpu_ = {};
    gpu_build_ = {};
    measured_.reset();
  }
  return true;
}

fs::path Execution::fresh_folder(const char* name) const {
  fs::path folder = scratch_.path() / name;
  fs::remove_all(folder);
  fs::create_directory(folder);
  return folder;
}

Command Execution::command_for(const fs::path& executable, const fs::path& folder) const {
  Command command{{executable}, {{harness::folder_variable, folder}}, {}, options_.limits};
  command.arguments.insert(command.arguments.end(), options_.arguments.begin(),
                           options_.arguments.end());
  command.environment[harness::seed_variable] = std::to_string(options_.seed);
  if (entry_point() == EntryPoint::whole_program) {
    command.environment[harness::whole_program_variable] = "1";
    command.input = Input::inherited;
  } else {
    command.directory = folder;
  }
  if (options_.test) set_up_test(*options_.test, folder, command);
  return command;
}

void Execution::build_and_run_on_sim() {
  sim_build_ = build_for_sim(program_, fresh_folder("sim"));
  modelled_.findings = sim_build_.findings;
  if (sim_build_) run_on_sim();
}

void Execution::run_on_sim() {
  const fs::path folder = fresh_folder("modelled");
  Command command = command_for(sim_build_.executable, folder);
  command.sandbox =
      sandbox_for(program_, Sandbox::Occupant::program, folder, {sim_build_.executable});
  command.environment["LD_LIBRARY_PATH"] = library_path({library_dir()});
  command.environment[harness::profile_variable] = profile_text(options_.profile);
  if (program_.default_stream == DefaultStream::per_thread) {
    command.environment[harness::per_thread_stream_variable] = "1";
  }
  for (const auto& [kernel, microseconds] : options_.kernel_times_us) {
    command.environment[harness::kernel_times_variable] +=
        fmt::format("{} {}\n", microseconds, kernel);
  }
  if (options_.on_progress) {
    command.while_waiting = [&] {
      double done = 0;
      double blocks = 0;
      std::string kernel;
      if (std::ifstream(folder / harness::progress_file) >> done >> blocks >> kernel) {
        options_.on_progress(kernel, done / blocks);
      }
    };
  }
  modelled_ = run_and_read(command, folder);
  // sim creates its recording before any code of the user's runs.
  const Ending ending = modelled_.process.ending;
  if ((ending == Ending::exited || ending == Ending::signalled) &&
      !fs::exists(folder / recording_file)) {
    throw MachineError("the compiled program cannot start. " + modelled_.process.err);
  }
  modelled_.is_too_slow = ending == Ending::timed_out && !program_.is_exercise &&
                          made_progress_within(folder, options_.limits.seconds / 4);
  modelled_.lacked_openmp_threads = program_.starts_openmp_threads();
  locate_sites(modelled_.recording.symbols, sim_build_.executable, program_);
  explain_outcome(modelled_, entry_point(), options_.limits);
  add_once(modelled_.findings, sim_build_.findings);
  for (const Finding& finding : modelled_.findings) {
    if (entry_point() == EntryPoint::driver && modelled_.recording.runs.empty() &&
        finding.id == ids::cuda_error && finding.locations.empty()) {
      throw MachineError("the device of this profile cannot run the lesson: " +
                         worded(finding.message));
    }
  }
  for (Run& run : modelled_.recording.runs) model_times(run.trace, options_.profile);
}

void Execution::run_on_gpu() {
  const fs::path folder = fresh_folder("measured");
  const fs::path recorder = recorder_library(*toolkit_);
  Command command = command_for(gpu_build_.executable, folder);
  command.sandbox = sandbox_for(program_, Sandbox::Occupant::gpu_program, folder,
                                {gpu_build_.executable, recorder});
  std::vector<fs::path> libraries{recorder.parent_path(), toolkit_->cupti_library.parent_path()};
  libraries.insert(libraries.end(), gpu_build_.library_dirs.begin(), gpu_build_.library_dirs.end());
  command.environment["LD_LIBRARY_PATH"] = library_path(libraries);
  command.environment[harness::device_variable] = gpu_.name;
  command.environment["CUDA_LAUNCH_BLOCKING"] =
      "0";  // Left set from debugging, it ends all overlap.
  if (entry_point() == EntryPoint::whole_program)
    command.environment["CUDA_INJECTION64_PATH"] = recorder;
  if (entry_point() == EntryPoint::whole_program || options_.test) {
    // Otherwise each kernel is loaded at its first launch, in the middle of the timeline.
    command.environment["CUDA_MODULE_LOADING"] =
        environment("CUDA_MODULE_LOADING").value_or("EAGER");
  }
  // Starting a GPU can take seconds, and a shared one is slow through no fault of the program's.
  command.limits.seconds = std::max(60.0, command.limits.seconds);

  // The driver and the pinned workload are not the student's to pay for.
  const bool is_graded = program_.has_driver() || options_.test;
  if (is_graded) command.limits.memory_bytes += size_t{1} << 30;

  const Descriptor turn = is_graded ? wait_for_turn_on(gpu_) : Descriptor();
  Outcome outcome = run_and_read(command, folder);
  for (Site& site : outcome.recording.symbols.sites) {
    const auto file = program_.user_file(site.location.file, gpu_build_.executable.parent_path());
    site.location = file ? Location{*file, site.location.line} : Location{};
  }
  explain_outcome(outcome, entry_point(), command.limits);
  const Recording& recording = outcome.recording;
  for (const Finding& finding : outcome.findings) {
    // Until its first run the driver is alone, so what fails there is the machine: a full GPU, say.
    if (finding.id == ids::recorder_failed ||
        (entry_point() == EntryPoint::driver && recording.runs.empty())) {
      const std::string why =
          finding.id == ids::crash ? outcome.process.err : worded(finding.message);
      throw MachineError("the GPU cannot be used: " + why.substr(0, why.find('\n')));
    }
  }
  const bool uses_managed =
      std::ranges::any_of(modelled_.recording.symbols.buffers,
                          [](const Buffer& buffer) { return buffer.memory == Memory::managed; });
  if (uses_managed) note_what_was_missed(recording);
  measured_ = std::move(outcome);
}

}  // namespace course
