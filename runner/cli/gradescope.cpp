#include "grading/gradescope.h"

#include <fmt/format.h>

#include <memory>

#include "cli/options.h"
#include "cli/output.h"
#include "service/check.h"
#include "support/error.h"
#include "support/text.h"

namespace course::cli {
namespace {

struct BundleOptions {
  std::string file;
  std::string config;
  std::vector<std::string> lessons;
};

int write_bundle(const Course& course, const BundleOptions& options) {
  if (!options.file.ends_with(".zip")) throw UsageError("the bundle's name must end in .zip");
  grading::Config config = grading::gradescope_config(course);
  if (!options.config.empty()) config.read(options.config);
  if (!options.lessons.empty()) config.choose_lessons(options.lessons);
  config.require_points();
  const grading::Config fitting = grading::gradescope_config(course);
  double points = 0;
  for (const Lesson* lesson : config.chosen_lessons())
    points += config.weight_of(lesson->id) * service::max_score_of(*lesson);
  if (fs::exists(options.file))
    throw UsageError(options.file + " exists. Remove it, or choose another name.");
  write_output(options.file, gradescope_bundle(config));
  write_output(
      "", fmt::format("Upload {} as the autograder of a programming assignment with {} points.\n",
                      options.file, score_text(points)));
  if (config.memory_mib > fitting.memory_mib ||
      config.compile_memory_mib > fitting.compile_memory_mib)
    write_output("",
                 "Your memory limits do not fit the default container of 768 MB: choose a larger "
                 "one there.\n");
  return 0;
}

}  // namespace

Handler define_gradescope(CLI::App& command, CourseOption& course) {
  auto options = std::make_shared<BundleOptions>();
  command.add_option("bundle", options->file, "The file to write")
      ->required()
      ->type_name("FILE.zip");
  command.add_option("--lessons", options->lessons, "Which lessons; the graded ones if none")
      ->type_name("LESSON");
  command.add_option("--config", options->config, "Lessons, weights, pass marks and limits")
      ->type_name("FILE");
  command.footer("Example:\n  runner gradescope autograder.zip --lessons LESSON");
  return [options, &course] { return write_bundle(course.get(), *options); };
}

}  // namespace course::cli
