// The short commands about one lesson: read, hint, solution and reset.
#include <fmt/format.h>

#include <memory>

#include "cli/options.h"
#include "cli/output.h"
#include "support/encoding.h"
#include "support/text.h"
#include "tutor/tutor.h"
#include "watch/pager.h"

namespace course::cli {

Handler define_read(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.footer(
      "A long text is paged, through $PAGER if that is set. Example:\n  runner read LESSON");
  return [lesson] {
    watch::page(tutor::reading(lesson.get()));
    return 0;
  };
}

Handler define_hint(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.footer("Example:\n  runner hint LESSON");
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
      "LESSON");
  return [lesson] {
    const Lesson& chosen = lesson.get();
    write_markdown(tutor::ask_for_solution(Workspace::require(lesson.course()), chosen));
    return 0;
  };
}

Handler define_reset(CLI::App& command, CourseOption& course) {
  const LessonArgument lesson(command, course);
  command.get_option("lesson")->required()->description("Which lesson");
  command.footer("Your version is kept beside it. Example:\n  runner reset LESSON");
  return [lesson] {
    const Lesson& chosen = lesson.get();
    const Workspace workspace = Workspace::require(lesson.course());
    std::vector<std::string> backups;
    for (const fs::path& backup : workspace.reset(chosen)) backups.push_back(display_path(backup));
    write_output(
        "", printable(fmt::format(
                "{} is the original skeleton{}.\n", display_path(workspace.place_to_edit(chosen)),
                backups.empty() ? "" : " again. Your version is in " + listed(backups))));
    return 0;
  };
}

}  // namespace course::cli
