#pragma once

#include <memory>

#include "analysis/advice.h"
#include "analysis/profile.h"
#include "backend/outcome.h"
#include "toolchain/program.h"
#include "toolchain/toolkit.h"

namespace course {

enum class Backend { automatic, gpu, sim };

/// Limits that hold unless the user sets others.
constexpr double exercise_seconds = 10;
constexpr double program_seconds = 300;
constexpr size_t exercise_memory_mib = 2048;

/// What one test of a lesson gives to the program, besides its arguments.
struct TestSetup {
  std::string input;
  std::map<std::string, std::string>
      files;                   ///< Contents, by their paths from the working directory.
  bool skips_kernels = false;  ///< On sim.
};

/// Within the folder of a test's Outcome, where the program ran.
constexpr const char* working_directory = "work";

struct RunOptions {
  Backend backend = Backend::automatic;
  Profile profile;
  std::uint64_t seed = 0;
  Limits limits;
  Limits compile_limits;
  std::optional<Sandbox> sandbox;
  /// The speed-up that a lesson needs, in place of its own.
  std::map<std::string, double> pass_marks;
  /// The points of a lesson's checks, by lesson and by id, in place of their own.
  std::map<std::string, std::map<std::string, int>> check_points;
  AllowedAdvice allowed_advice;
  std::vector<std::string> arguments;
  std::map<std::string, double> kernel_times_us;
  /// Gets the name of the kernel that sim is running, and how much of it is done.
  std::function<void(const std::string& kernel, double share)> on_progress;
  fs::path replay;  ///< A saved GPU recording to judge in place of a new one.
  std::optional<TestSetup> test;
  bool shows_hidden_parts = false;  ///< Whether a report may tell what a hidden test does.
};

/// A program, built and run. sim always runs it, for the races and causes; a GPU does too if the
/// back end has one.
class Execution {
 public:
  /// Throws MachineError if the back end that was asked for cannot work here.
  Execution(const Program& program, const RunOptions& options);

  /// Runs what `built` has built once more, with other options. `built` must outlive it.
  Execution(const Execution& built, const RunOptions& options);

  /// Whether the code compiled for a back end, even if that one cannot run here.
  bool compiles() const { return modelled_.ran() || modelled_.is_unsupported(); }

  const Program& program() const { return program_; }
  const Outcome& modelled() const { return modelled_; }
  const std::optional<Outcome>& measured() const { return measured_; }

  /// The one whose times and printed output a report shows.
  const Outcome& shown() const { return measured_ && measured_->ran() ? *measured_ : modelled_; }

  /// Of both back ends, with the races of every modelled run.
  Findings findings() const;

  /// Why the back end is what it is, where that was not asked for.
  const std::string& backend_note() const { return backend_note_; }
  bool uses_gpu() const { return !gpu_.name.empty() || !options_.replay.empty(); }

  /// Sentences on what these runs could not check.
  const std::vector<std::string>& unchecked() const { return unchecked_; }

  /// Runs on the GPU once more. False if there is nothing to run.
  bool measure_again();

 private:
  std::optional<Build> build_if_gpu_works();
  void build_and_run_on_sim();
  void run_on_sim();
  void note_what_sim_missed();
  void note_what_was_missed(const Recording& recording);
  void run_on_gpu();
  void ask_nvcc();
  void settle_compile_errors();
  void do_without_nvcc(const Finding& mismatch);
  bool is_fit_for_gpu() const;
  Command command_for(const fs::path& executable, const fs::path& folder) const;
  EntryPoint entry_point() const {
    return program_.has_driver() ? EntryPoint::driver : EntryPoint::whole_program;
  }
  fs::path fresh_folder(const char* name) const;

  const Program& program_;
  const RunOptions& options_;
  ScratchDir scratch_;
  std::optional<Toolkit> toolkit_;
  Gpu gpu_;
  std::string backend_note_;
  std::vector<std::string> unchecked_;
  Build sim_build_;
  Build gpu_build_;
  std::optional<Findings> nvcc_errors_;  ///< Once nvcc has been asked.
  Outcome modelled_;
  std::optional<Outcome> measured_;
};

}  // namespace course
