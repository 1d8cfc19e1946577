// Confining a child process without root: Landlock for files, seccomp for everything else, and
// resource limits. docs/sandbox.md says what it stops, and what not.
#pragma once

#include <linux/filter.h>
#include <sys/resource.h>

#include <cstdint>
#include <vector>

#include "support/files.h"

namespace course {

struct Sandbox {
  enum class Occupant {
    tool,         ///< A compiler, which may start others.
    program,      ///< One process.
    gpu_program,  ///< One process, with what NVIDIA's driver needs.
  };

  Occupant occupant = Occupant::tool;
  std::vector<fs::path> readable;
  std::vector<fs::path> hidden;  ///< Left out of any readable folder that is above them.
  fs::path writable;
};

constexpr size_t most_sandboxed_threads = 256;
constexpr size_t most_sandboxed_files = 500;
constexpr size_t most_sandboxed_file_bytes = size_t{512} << 20;  ///< Of one, and of all.

/// What this kernel lacks for a full sandbox, if anything. A Sandbox then does what is left.
std::optional<std::string> sandbox_problem();

/// Whether a sandboxed process may see this environment variable. Others may hold a CI job's
/// secrets.
bool is_harmless_variable(const std::string& name);

/// A Sandbox in a form that a forked child can enter without allocating.
class PreparedSandbox {
 public:
  PreparedSandbox(const Sandbox& sandbox, size_t memory_bytes);

  /// Confines the calling process for good. False on failure.
  bool enter();

 private:
  struct Grant {
    std::string path;
    std::uint64_t rights;
  };

  void grant_except(const fs::path& path, const std::vector<fs::path>& hidden);
  bool restrict_files() const;

  std::vector<Grant> grants_;
  std::vector<sock_filter> filter_;
  rlim_t address_space_;
};

}  // namespace course
