#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "cli/options.h"
#include "cli/output.h"
#include "course/lesson_text.h"
#include "report/printers.h"
#include "service/check.h"
#include "support/text.h"
#include "trace/names.h"

namespace course::cli {
namespace {

/// Whether the report is what the course promises for a skeleton or a solution.
Verdict as_promised(const Report& report, Verdict wanted) {
  if (report.verdict == Verdict::undecided) return Verdict::undecided;
  const bool flawed =
      std::any_of(report.findings.begin(), report.findings.end(), [&](const Finding& finding) {
        return wanted == Verdict::pass
                   ? finding.severity != Severity::note
                   : finding.id == ids::compile_error || finding.id == ids::crash;
      });
  return report.verdict == wanted && !flawed ? Verdict::pass : Verdict::fail;
}

Verdict verify_file(const Lesson& lesson, const fs::path& file, Verdict wanted,
                    const RunOptions& options) {
  const Terminal terminal = Terminal::of(STDOUT_FILENO);
  const Report report = service::check({lesson, load_source(fs::canonical(file)), options});
  const Verdict verdict = as_promised(report, wanted);
  std::string line =
      fmt::format("{} {}: {}, {}/{}", lesson.id, wanted == Verdict::pass ? "solution" : "skeleton",
                  verdict_name(report.verdict), report.score(), report.max_score());
  if (const auto& timing = report.timing) {
    line += fmt::format(", {} {}, {:.2f}× {}", duration(timing->span_us),
                        name_in(time_source_names, timing->source), timing->speedup(),
                        timing->baseline);
  }
  const std::string mark = verdict == Verdict::pass ? terminal.paint(Color::green, "✓ ")
                                                    : terminal.paint(Color::red, "✗ ");
  write_output("", terminal.wrap(line, mark, 2));
  if (verdict != Verdict::pass) write_output("", '\n' + print_text({report}, terminal) + '\n');
  return verdict;
}

}  // namespace

Handler define_verify(CLI::App& command, CourseOption& course) {
  auto options = std::make_shared<BackendOptions>();
  options->declare_on(command, exercise_seconds);
  return [options, &course] {
    const RunOptions run = options->run_options();
    Verdict verdict = Verdict::pass;
    for (const Lesson& lesson : course.get().lessons) {
      // Each throws if its file is missing or malformed.
      text_of(lesson);
      hints_of(lesson);
      why_it_works(lesson);
      verdict = worse(verdict, verify_file(lesson, lesson.skeleton(), Verdict::fail, run));
      verdict = worse(verdict, verify_file(lesson, lesson.solution(), Verdict::pass, run));
    }
    return exit_code(verdict);
  };
}

}  // namespace course::cli
