// Finding CUDA on this machine. The runner itself is not linked to any of it.
#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace course {

/// Versions are as CUDA counts them: 12040 is 12.4.
std::string version_text(int version);

struct Toolkit {
  fs::path nvcc;
  int version = 0;
  fs::path cupti_include_dir;  ///< Both empty when CUPTI is not installed.
  fs::path cupti_library;
  std::vector<int> architectures;  ///< That nvcc can compile for: 90 for compute capability 9.0.
  std::vector<fs::path> library_dirs;
};

/// $CUDACXX, or nvcc on the PATH, under $CUDA_HOME or $CUDA_PATH, or in /usr/local/cuda.
/// CUDACXX=none hides it.
std::optional<Toolkit> find_toolkit();

struct Gpu {
  int driver_version = 0;  ///< 0 when there is no driver.
  std::string name;        ///< Empty when the driver offers no device.
  int architecture = 0;    ///< 90 for compute capability 9.0.
  std::string id;          ///< Tells it from every other GPU.
  int count = 0;           ///< Of the visible devices.
  std::string error;       ///< What the driver said, if it refused.
};

/// Asks the driver about the first visible device.
Gpu find_gpu();

/// The architecture that find_gpu last found on this machine, or 0.
int last_architecture();

struct Problem {
  std::string what;
  std::string fix;
};

/// The first thing that keeps the gpu back end from working, if any.
std::optional<Problem> toolkit_problem(const std::optional<Toolkit>& toolkit);
std::optional<Problem> driver_problem(const Gpu& gpu, const std::optional<Toolkit>& toolkit);
std::optional<Problem> device_problem(const Gpu& gpu, const std::optional<Toolkit>& toolkit);
std::optional<Problem> cupti_problem(const std::optional<Toolkit>& toolkit);
std::optional<Problem> gpu_backend_problem(const Gpu& gpu, const std::optional<Toolkit>& toolkit);

}  // namespace course
