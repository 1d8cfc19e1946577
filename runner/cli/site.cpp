#include "site/site.h"

#include <memory>

#include "cli/output.h"
#include "support/encoding.h"

namespace course::cli {

Handler define_site(CLI::App& command, CourseOption& course) {
  auto folder = std::make_shared<std::string>();
  command.add_option("folder", *folder, "Where the pages go")->required()->type_name("DIR");
  command.footer("The pages need no network and no server. Example:\n  runner site pages");
  return [folder, &course] {
    write_site(course.get(), *folder);
    write_output("", printable("Open " + display_path(fs::path(*folder) / "index.html") +
                               " in a browser.\n"));
    return 0;
  };
}

}  // namespace course::cli
