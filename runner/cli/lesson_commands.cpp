// The short commands about one lesson: read, hint, solution and reset.
#include <fmt/format.h>

#include <memory>

#include "cli/options.h"
#include "cli/output.h"
#include "support/encoding.h"
#include "tutor/tutor.h"
#include "watch/pager.h"

namespace course::cli {

Handler define_read(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.footer(
      "A long text is paged, through $PAGER if that is set. Example:\n  runner read lesson1");
  return [lesson] {
    watch::page(tutor::reading(lesson.get()));
    return 0;
  };
}

Handler define_hint(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.footer("Example:\n  runner hint lesson4");
  return [lesson] {
    const Lesson& chosen = lesson.get();
    write_markdown(tutor::next_hint(Workspace::require(lesson.course()), chosen));
    return 0;
  };
}

Handler define_solution(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.footer(
      "Before a pass, it is shown when you ask for the second time. Example:\n  runner solution "
      "lesson4");
  return [lesson] {
    const Lesson& chosen = lesson.get();
    write_markdown(tutor::ask_for_solution(Workspace::require(lesson.course()), chosen));
    return 0;
  };
}

Handler define_reset(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.get_option("lesson")->required()->description("Which lesson");
  command.footer("Your version is kept beside it. Example:\n  runner reset lesson4");
  return [lesson] {
    const Lesson& chosen = lesson.get();
    const Workspace workspace = Workspace::require(lesson.course());
    const std::optional<fs::path> backup = workspace.reset(chosen);
    write_output("", printable(fmt::format(
                         "{} is the original skeleton{}.\n", display_path(workspace.file(chosen)),
                         backup ? " again. Your version is in " + display_path(*backup) : "")));
    return 0;
  };
}

}  // namespace course::cli
