#include "toolchain/confinement.h"

#include "support/installation.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/machine_faults.h"
#include "toolchain/toolkit.h"

namespace course {

Sandbox submission_sandbox(const std::vector<fs::path>& hidden,
                           const std::vector<fs::path>& also_readable) {
  Sandbox sandbox;
  sandbox.readable = {"/usr",
                      "/bin",
                      "/lib",
                      "/lib64",
                      "/etc/ld.so.cache",
                      "/etc/localtime",
                      "/nix/store",
                      library_dir() / "libcourse_sim.so",
                      share_dir() / "runner/sim/include"};
  sandbox.readable.insert(sandbox.readable.end(), also_readable.begin(), also_readable.end());

  const fs::path home = environment("HOME").value_or("/");
  const auto add_installation = [&](const fs::path& path) {
    std::error_code absent;
    if (path.is_absolute() && !is_within(home, fs::weakly_canonical(path, absent)))
      sandbox.readable.push_back(path);
  };
  std::vector<fs::path> compilers{host_compiler().path};
  if (const std::optional<Toolkit> toolkit = find_toolkit()) compilers.push_back(toolkit->nvcc);
  for (const std::string& name : {environment("NVCC_CCBIN").value_or("gcc"), std::string("as")}) {
    if (const std::optional<fs::path> found = find_program(name)) compilers.push_back(*found);
  }
  for (const fs::path& compiler : compilers) {
    sandbox.readable.push_back(compiler);
    add_installation(fs::canonical(compiler).parent_path().parent_path());
  }
  for (const std::string& folder : split(environment("LD_LIBRARY_PATH").value_or(""), ':'))
    add_installation(folder);

  sandbox.hidden = hidden;
  sandbox.hidden.insert(sandbox.hidden.end(),
                        {share_dir(), checkout_dir().value_or(share_dir()), cache_dir(),
                         environment("TMPDIR").value_or("/tmp")});
  return sandbox;
}

std::optional<Sandbox> sandbox_for(const Program& program, Sandbox::Occupant occupant,
                                   const fs::path& writable, const Arguments& also_readable) {
  std::optional<Sandbox> sandbox = program.sandbox;
  if (!sandbox) return sandbox;
  sandbox->occupant = occupant;
  sandbox->writable = writable;
  sandbox->readable.insert(sandbox->readable.end(), also_readable.begin(), also_readable.end());
  sandbox->readable.insert(sandbox->readable.end(), program.given_headers.begin(),
                           program.given_headers.end());
  return sandbox;
}

ProcessResult compile_users_code(const Program& program, Command command, const fs::path& scratch,
                                 const Arguments& also_readable) {
  command.limits = program.compile_limits;
  command.sandbox = sandbox_for(program, Sandbox::Occupant::tool, scratch, also_readable);
  if (command.sandbox) {
    command.environment.try_emplace("TMPDIR", scratch);
    command.environment["CCACHE_DISABLE"] = "1";
  }
  ProcessResult result = run_process(command);
  throw_if_machine_failed(command.arguments.front(), result, scratch, program);
  return result;
}

}  // namespace course
