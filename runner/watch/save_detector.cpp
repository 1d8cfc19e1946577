#include "watch/save_detector.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <fstream>
#include <utility>

#include "course/lesson_files.h"

namespace course::watch {

SaveDetector::SaveDetector(const Lesson& lesson, fs::path file)
    : lesson_(lesson), file_(std::move(file)), reported_(look()), last_seen_(reported_) {}

bool SaveDetector::saved() {
  const std::string now = look();
  return std::exchange(last_seen_, now) == now && std::exchange(reported_, now) != now;
}

std::string SaveDetector::look() const {
  struct stat status {};
  if (stat(file_.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  // The content too, because some file systems keep times only to the second.
  std::string content(std::min<size_t>(status.st_size, 1 << 20), '\0');
  std::ifstream(file_, std::ios::binary).read(content.data(), std::ssize(content));
  return fmt::format("{} {}.{} {} {}", status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, content,
                     lesson_.takes_several_files() ? answer_fingerprint(lesson_, file_) : "");
}

}  // namespace course::watch
