#include "process/meter.h"

#include <fmt/format.h>

#include <fstream>

namespace course {
namespace {

double processor_seconds(pid_t pid) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

struct Usage {
  size_t threads = 0;
  size_t resident_bytes = 0;
};

Usage usage_of(pid_t pid) {
  Usage usage;
  std::error_code gone;
  for (fs::directory_iterator thread(fmt::format("/proc/{}/task", pid), gone), end; thread != end;
       thread.increment(gone)) {
    ++usage.threads;
    // Any thread will do, but one that has ended shows nothing.
    size_t mapped_pages = 0;
    size_t resident_pages = 0;
    if (usage.resident_bytes == 0)
      std::ifstream(thread->path() / "statm") >> mapped_pages >> resident_pages;
    usage.resident_bytes += resident_pages * getpagesize();
  }
  return usage;
}

bool is_overfull(const fs::path& folder) {
  size_t files = 0;
  size_t bytes = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator file(folder, gone), end; file != end;
       file.increment(gone)) {
    const std::uintmax_t size = file->file_size(gone);
    bytes += gone ? 0 : size;
    if (++files > most_sandboxed_files || bytes > most_sandboxed_file_bytes) return true;
  }
  return false;
}

}  // namespace

std::optional<Ending> Meter::exceeded() {
  if (is_out_of_time()) return Ending::timed_out;
  const Usage usage = usage_of(pid_);
  if (usage.resident_bytes > command_.limits.memory_bytes) return Ending::out_of_memory;
  if (!command_.sandbox) return std::nullopt;
  if (usage.threads > most_sandboxed_threads) return Ending::too_many_threads;
  return is_overfull(command_.sandbox->writable) ? std::optional(Ending::too_many_files)
                                                 : std::nullopt;
}

bool Meter::is_out_of_time() {
  constexpr double patience_when_busy = 6;
  constexpr double asleep_after_seconds = 2;
  const double limit = command_.limits.seconds;
  const double now = elapsed();
  const double used = processor_seconds(pid_);
  if (used - used_when_last_active_ > 0.05) {
    used_when_last_active_ = used;
    last_active_ = now;
  }
  const bool had_its_share = used > limit || now - last_active_ > asleep_after_seconds;
  return (now > limit && had_its_share) || now > patience_when_busy * limit;
}

}  // namespace course
