// How the runner talks to the process that it starts.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace course::harness {

constexpr const char* folder_variable = "COURSE_RECORD_IN";
constexpr const char* seed_variable = "COURSE_SEED";
constexpr const char* profile_variable = "COURSE_PROFILE_TEXT";
constexpr const char* device_variable = "COURSE_DEVICE";
/// Set when there is no driver: the whole process is one run.
constexpr const char* whole_program_variable = "COURSE_WHOLE_PROGRAM";
constexpr const char* per_thread_stream_variable = "COURSE_PER_THREAD_STREAM";
/// Set to fill a whole program's new device memory with huge numbers. CUDA does not promise zeros.
constexpr const char* dirty_memory_variable = "COURSE_DIRTY_MEMORY";
/// Set to launch kernels without running them, which shows whether a result comes from them.
constexpr const char* skip_kernels_variable = "COURSE_SKIP_KERNELS";
/// Lines of "microseconds name": real times for some kernels.
constexpr const char* kernel_times_variable = "COURSE_KERNEL_TIMES";

/// In the recording's folder, sim keeps one line here: "blocks done, blocks in all, kernel".
constexpr const char* progress_file = "progress";

inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

inline std::uint64_t seed() { return std::strtoull(variable(seed_variable).c_str(), nullptr, 10); }

}  // namespace course::harness
