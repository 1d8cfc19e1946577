#include <fmt/format.h>

#include <memory>

#include "cli/options.h"
#include "cli/output.h"
#include "lab/experiments.h"
#include "support/encoding.h"

namespace course::cli {
namespace {

struct CalibrateOptions {
  BackendOptions backend{"gpu"};
  OutputOptions output;
};

int write_calibration(const CalibrateOptions& options) {
  options.output.protect({});
  const Profile profile = calibrate(options.backend.run_options());
  const std::string& path = options.output.path;
  write_output(path,
               "# Written by `runner calibrate`. Use it with --profile.\n" + profile_text(profile));
  const std::string advice =
      path.empty() ? "Save this as a file (--output FILE does), and name it with --profile.\n"
                   : fmt::format("Wrote the profile of {0}. Use it with --profile {1}\n",
                                 profile.label(), path);
  std::fputs(printable(advice).c_str(), stderr);
  return 0;
}

}  // namespace

Handler define_calibrate(CLI::App& command) {
  auto options = std::make_shared<CalibrateOptions>();
  options->backend.declare_on(command, program_seconds);
  command.add_option("--output", options->output.path, "Write the profile to this file")
      ->type_name("FILE");
  command.footer(
      "Run it while the GPU is otherwise idle. Example:\n  runner calibrate --output cluster.toml");
  return [options] { return write_calibration(*options); };
}

}  // namespace course::cli
