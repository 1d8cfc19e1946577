#include <fmt/format.h>

#include <memory>

#include "cli/options.h"
#include "course/workspace.h"
#include "support/encoding.h"
#include "support/installation.h"

namespace course::cli {

Action define_init(CLI::App& command) {
  auto folder = std::make_shared<std::string>();
  command.add_option("folder", *folder, "Where the workspace goes; files that are there stay")
      ->required()
      ->type_name("DIR");
  return [folder] {
    std::string text;
    for (const fs::path& file : fill_workspace(*folder))
      text += fmt::format("wrote {}\n", display_path(file));
    if (text.empty()) text = "Every exercise is there already.\n";
    text +=
        fmt::format("The lessons are in {}. In the workspace, run `runner check {}`.\n",
                    display_path(fs::canonical(share_dir() / "lessons")), catalogue().front().id);
    write_output("", printable(text));
    return 0;
  };
}

}  // namespace course::cli
