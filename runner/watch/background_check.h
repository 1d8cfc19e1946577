#pragma once

#include <mutex>
#include <thread>

#include "service/check.h"

namespace course::watch {

struct CheckNews {
  std::optional<Report> report;
  std::string error;  ///< Why there is no report.
  bool is_last = true;
};

/// Checks a file on sim, and then with nvcc or on a GPU where the back end has them. Destroying it
/// cancels what is left.
class BackgroundCheck {
 public:
  BackgroundCheck(const Lesson& lesson, const fs::path& file, const RunOptions& options);

  /// What has happened since the last call, oldest first.
  std::vector<CheckNews> take_news();

 private:
  void run(const Lesson& lesson, const fs::path& file, const RunOptions& options,
           const std::stop_token& stop);
  void tell(CheckNews news);

  std::mutex mutex_;
  std::vector<CheckNews> news_;
  std::jthread thread_;
};

}  // namespace course::watch
