#include "authoring/verification.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "course/lesson_files.h"
#include "course/lesson_text.h"
#include "report/timing_text.h"
#include "service/check.h"
#include "service/solution_check.h"
#include "support/includes.h"
#include "support/text.h"
#include "trace/names.h"

namespace course::authoring {
namespace {

std::string summary_of(const Report& report, const char* version) {
  std::string line = fmt::format("{} {}: {}, {}/{}", report.lesson, version,
                                 verdict_name(report.verdict), report.score(), report.max_score());
  if (const auto& timing = report.timing) {
    line += fmt::format(", {} {}", duration(timing->span_us),
                        name_in(time_source_names, timing->source));
    if (shows_speedup(*timing))
      line += fmt::format(", {:.2f}× {}", timing->speedup(), timing->baseline);
  }
  return line;
}

/// Why the report is not what the course promises, or nothing.
std::string flaw_in(const Report& report, bool is_solution) {
  if (!is_solution && report.verdict == Verdict::pass)
    return "the skeleton passes, so it leaves nothing to do";
  for (const Finding& finding : report.findings) {
    if (is_solution ? finding.severity != Severity::note && !prevents_a_verdict(finding)
                    : finding.id == ids::compile_error || finding.id == ids::crash)
      return fmt::format("in the {}, {}", is_solution ? "solution" : "skeleton",
                         finding.headline());
  }
  for (const CheckResult& check : report.checks) {
    // On sim, only what the author wrote can leave a check undecided.
    const bool is_missed = check.verdict == Verdict::fail ||
                           (check.verdict == Verdict::undecided && report.backend == "sim" &&
                            std::ranges::none_of(report.findings, prevents_a_verdict));
    if (is_solution && is_missed)
      return fmt::format("the solution does not pass \"{}\": {}", check.name, check.message);
  }
  return "";
}

Trial try_file(const Lesson& lesson, const fs::path& file, const RunOptions& options) {
  const bool is_solution = file == lesson.solution();
  const Report report = service::check({.lesson = lesson,
                                        .source = load_source(fs::canonical(file)),
                                        .options = options,
                                        .trusts_solution = true});
  for (const Finding& finding : report.findings) {
    if (finding.id != ids::course_fault || finding.locations.empty()) continue;
    const auto cause = std::ranges::find(finding.message.arguments, "cause", &NamedText::name);
    throw CourseError(
        finding.locations[0].file, finding.locations[0].line,
        cause == finding.message.arguments.end() ? finding.headline() : cause->value.english());
  }
  Trial trial{summary_of(report, is_solution ? "solution" : "skeleton")};
  if (const std::string flaw = flaw_in(report, is_solution); !flaw.empty()) {
    const Location at = report.verdict == Verdict::pass && !is_solution
                            ? Location{display_path(file), 1}
                            : service::first_place_in(report, lesson);
    trial.verdict = Verdict::fail;
    trial.mistake = CourseError(at.file, at.line, flaw).what();
  } else if (report.verdict == Verdict::undecided) {
    trial.verdict = Verdict::undecided;
  }
  if (trial.verdict != Verdict::pass) trial.report = report;
  return trial;
}

/// A handout has only the files of the skeleton that the manifest names.
void require_whole_skeleton(const Lesson& lesson) {
  std::vector<fs::path> files = with_included_files(lesson.skeleton(), {});
  for (const fs::path& file : files_beside(lesson, lesson.skeleton())) files.push_back(file);
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    if (lesson.format == 1 || name == lesson.file ||
        std::ranges::count(lesson.more_files, name) + std::ranges::count(lesson.given, name) > 0)
      continue;
    throw CourseError(
        display_path(file), 1,
        "students would not get this file. Name it in `more_files` or `given`, or move it");
  }
}

/// A mistyped name would leave a test without its input, and the solution may not mind.
std::vector<Trial> doubts_about_arguments(const Lesson& lesson) {
  static const std::regex file_name(R"([^-=].{0,200}\.[a-zA-Z]\w{0,4})");
  std::vector<Trial> doubts;
  for (const Test& test : lesson.tests) {
    for (const std::string& argument : test.arguments) {
      if (argument == test.output || std::ranges::count(test.files, argument) > 0 ||
          !std::regex_match(argument, file_name))
        continue;
      doubts.push_back(
          {lesson.id + " has an argument that looks like a file", Verdict::pass,
           lesson.error_at(test.line, "warning: the exercise's folder has no " + argument).what()});
    }
  }
  return doubts;
}

/// Throws for a malformed file, and for one that format 1 requires and lacks.
void require_words(const Lesson& lesson) {
  const LessonText text = text_of(lesson);
  const std::vector<std::string> hints = hints_of(lesson);
  const bool has_all = !text.quiz.empty() && !hints.empty() && !why_it_works(lesson).empty();
  if (lesson.format == 1 && !has_all && fs::exists(lesson.solution()))
    throw lesson.error_at(1,
                          "a lesson of format 1 needs a text with a quiz, hints, and a README.md "
                          "beside its solution");
}

}  // namespace

Verdict verify(const Lesson& lesson, RunOptions options,
               const std::function<void(const Trial&)>& show) {
  options.shows_hidden_parts = true;
  Verdict verdict = Verdict::pass;
  const auto add = [&](const Trial& trial) {
    verdict = worse(verdict, trial.verdict);
    show(trial);
  };
  try {
    if (lesson.mistake) throw CourseError(*lesson.mistake);
    require_words(lesson);
    if (!fs::exists(lesson.skeleton()))
      throw lesson.error_at(1, "the lesson has no skeleton " + lesson.file);
    require_whole_skeleton(lesson);
    std::ranges::for_each(doubts_about_arguments(lesson), add);
    add(try_file(lesson, lesson.skeleton(), options));
    add(fs::exists(lesson.solution())
            ? try_file(lesson, lesson.solution(), options)
            : Trial{lesson.id + " has no solution, so nothing shows that it can be passed"});
  } catch (const CourseError& error) {
    add({lesson.id + " has a mistake", Verdict::fail, error.what()});
  }
  return verdict;
}

}  // namespace course::authoring
