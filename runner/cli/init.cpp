#include <fmt/format.h>

#include <memory>

#include "cli/options.h"
#include "cli/output.h"
#include "course/scaffold.h"
#include "support/encoding.h"
#include "support/text.h"

namespace course::cli {

Handler define_init(CLI::App& command, CourseOption& course) {
  auto folder = std::make_shared<std::string>();
  command.add_option("folder", *folder, "Where the workspace goes; files that are there stay")
      ->required()
      ->type_name("DIR");
  command.footer("Example:\n  runner init cuda");
  return [folder, &course] {
    std::string text;
    for (const fs::path& file : scaffold(Workspace(*folder, course.get())))
      text += fmt::format("wrote {}\n", display_path(file));
    if (text.empty()) text = "Every exercise is there already.\n";
    write_output(
        "", printable(text + fmt::format("To begin: cd {} && ./course\n", shell_quoted(*folder))));
    return 0;
  };
}

}  // namespace course::cli
