// Options that several commands share.
#pragma once

#include "backend/execution.h"
#include "cli/command.h"
#include "course/profiles.h"
#include "course/workspace.h"
#include "grading/config.h"

namespace course::cli {

struct BackendOptions {
  std::string backend = "auto";
  std::string profile = default_profile;
  double timeout_seconds = 0;
  const CLI::Option* timeout_option = nullptr;
  std::optional<std::uint64_t> seed;

  void declare_on(CLI::App& command, double usual_timeout_seconds);

  /// With a fresh seed, unless one was given.
  RunOptions run_options() const;
};

/// For checking code that is not one's own.
struct JudgingOptions {
  std::string config_file;
  bool allow_weak_sandbox = false;

  void declare_on(CLI::App& command);

  /// --timeout outweighs the file.
  grading::Config config(const Course& course, const BackendOptions& backend) const;

  /// Throws MachineError if the kernel has no full sandbox, unless a weak one is allowed.
  void require_sandbox() const;
};

/// A lesson on the command line. Without one, it is the one that the student is at.
class LessonArgument {
 public:
  LessonArgument(CLI::App& command, CourseOption& course);
  const Lesson& get() const;
  const Course& course() const { return course_->get(); }

 private:
  CourseOption* course_;
  std::shared_ptr<std::string> id_ = std::make_shared<std::string>();
};

}  // namespace course::cli
