// The commands for the author of a course: new, verify and handout.
#include <fmt/format.h>
#include <unistd.h>

#include <memory>

#include "authoring/course_copy.h"
#include "authoring/new_lesson.h"
#include "authoring/verification.h"
#include "cli/options.h"
#include "cli/output.h"
#include "course/scaffold.h"
#include "report/printers.h"
#include "support/encoding.h"
#include "support/installation.h"
#include "support/text.h"

namespace course::cli {
namespace {

/// Those named, or else all of them.
std::vector<const Lesson*> lessons_named(const Course& course,
                                         const std::vector<std::string>& ids) {
  std::vector<const Lesson*> lessons;
  for (const std::string& id : split(join(ids, ","), ',')) lessons.push_back(&course.lesson(id));
  for (const Lesson& lesson : course.lessons) {
    if (ids.empty()) lessons.push_back(&lesson);
  }
  return lessons;
}

void print_trial(const authoring::Trial& trial) {
  const Terminal terminal = Terminal::of(STDOUT_FILENO);
  const std::string mark = trial.verdict == Verdict::pass ? terminal.paint(Color::green, "✓ ")
                                                          : terminal.paint(Color::red, "✗ ");
  std::string text = terminal.wrap(trial.summary, mark, 2);
  // On one line, so that an editor can jump to it.
  if (!trial.mistake.empty()) text += printable(trial.mistake) + '\n';
  if (trial.report) text += '\n' + print_text({*trial.report}, terminal) + '\n';
  write_output("", log_safe(text));
}

Verdict verify_all(const std::vector<const Lesson*>& lessons, const RunOptions& options) {
  Verdict verdict = Verdict::pass;
  for (const Lesson* lesson : lessons)
    verdict = worse(verdict, authoring::verify(*lesson, options, print_trial));
  return verdict;
}

struct HandoutOptions {
  std::string folder;
  std::vector<std::string> lessons;
  BackendOptions backend{"sim"};
};

int write_handout(const Course& course, const HandoutOptions& options) {
  const fs::path folder = options.folder;
  if (fs::exists(fs::symlink_status(folder)) && !(fs::is_directory(folder) && fs::is_empty(folder)))
    throw UsageError(display_path(folder) +
                     " exists and is not an empty folder, so nothing was written");
  const std::vector<const Lesson*> lessons = lessons_named(course, options.lessons);
  const RunOptions run = options.backend.run_options();
  if (const Verdict verdict = verify_all(lessons, run); verdict != Verdict::pass) {
    write_output("", "Nothing was written, because the course does not pass `verify`.\n");
    return exit_code(verdict);
  }
  authoring::Files files = authoring::files_for_students(lessons, run);
  files["README.md"] = read_file(share_dir() / "templates/assignment/handout.md");
  for (const auto& [name, content] : files) write_file(folder / name, content);
  const Course handed_out = load_course(folder);
  scaffold(Workspace(folder, handed_out));
  write_output(
      "", printable(fmt::format(
              "Give {} to your students. It has no solutions, hidden tests or hidden checks.\n",
              display_path(folder))));
  return 0;
}

}  // namespace

Handler define_new(CLI::App& command) {
  struct Options {
    std::string folder;
    std::string id;
    std::string kind = "function";
  };
  auto options = std::make_shared<Options>();
  command.add_option("folder", options->folder, "The course's folder; it need not exist")
      ->required()
      ->type_name("DIR");
  command.add_option("id", options->id, "The assignment's name in files and commands")
      ->required()
      ->type_name("ID");
  command
      .add_option("--kind", options->kind,
                  "Whether the student writes a function or a whole program")
      ->check(CLI::IsMember({"function", "program"}))
      ->capture_default_str();
  command.footer("Example:\n  runner new my-course homework1 --kind program");
  return [options] {
    const ExerciseKind kind =
        options->kind == "program" ? ExerciseKind::program : ExerciseKind::function;
    std::string text;
    for (const fs::path& file : authoring::write_new_lesson(options->folder, options->id, kind))
      text += fmt::format("wrote {}\n", display_path(file));
    write_output("",
                 printable(text + fmt::format("Edit these, and then run: {} verify --course {}\n",
                                              command_name(), shell_quoted(options->folder))));
    return 0;
  };
}

Handler define_verify(CLI::App& command, CourseOption& course) {
  auto ids = std::make_shared<std::vector<std::string>>();
  auto options = std::make_shared<BackendOptions>();
  command.add_option("lessons", *ids, "Which lessons; all if none")->type_name("LESSON");
  options->declare_on(command, exercise_seconds);
  return [ids, options, &course] {
    return exit_code(verify_all(lessons_named(course.get(), *ids), options->run_options()));
  };
}

Handler define_handout(CLI::App& command, CourseOption& course) {
  auto options = std::make_shared<HandoutOptions>();
  command.add_option("--out", options->folder, "A new or empty folder")
      ->required()
      ->type_name("DIR");
  command.add_option("--lessons", options->lessons, "Which lessons; all if none")
      ->type_name("LESSON");
  options->backend.declare_on(command, exercise_seconds);
  command.footer("Example:\n  runner handout --course my-course --out homework");
  return [options, &course] { return write_handout(course.get(), *options); };
}

}  // namespace course::cli
