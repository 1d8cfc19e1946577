#include "grading/grades.h"

#include <fmt/format.h>

#include <algorithm>

#include "grading/submission.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/text.h"
#include "trace/names.h"

namespace course::grading {
namespace {

/// The name, if it is safe on any file system and in a shell's pattern. If not, a likeness of it
/// with a mark that keeps it apart from the others.
std::string file_stem(const std::string& name, bool has_a_twin) {
  std::string stem;
  const std::string plain = printable(name);
  for (std::string_view rest = plain; !rest.empty() && stem.size() < 100;) {
    const std::string_view before = rest;
    const char32_t c = take_character(rest);
    const bool safe = c > 127 || std::isalnum(static_cast<int>(c)) != 0 ||
                      (!stem.empty() && contains(" _-.()", before.substr(0, 1)));
    stem += safe ? before.substr(0, before.size() - rest.size()) : "_";
  }
  return stem == name && !has_a_twin ? stem : stem + '-' + fingerprint(name).substr(0, 8);
}

/// Goes by the words of g++ and clang, which a compile error's report quotes.
bool lacks_an_included_file(const Result& result) {
  const auto says = [&](const char* words) { return contains(result.report, words); };
  return std::ranges::count(result.findings, "compile-error") > 0 &&
         (says("No such file or directory") || says("file not found") || says("Permission denied"));
}

void add_lesson(Grades& grades, const ClassRecord& record, const std::string& lesson,
                const Store& store) {
  const Work& work = grades.student->work.at(lesson);
  const Result result = result_for(record, lesson, work, store);
  const bool decided = result.verdict != "undecided";
  grades.scores[lesson] = decided ? std::optional(result.score) : std::nullopt;
  const std::string status(name_in(status_names, work.status));
  grades.outcomes[lesson] = work.status == Status::found ? result.verdict : status;
  grades.machine_failed = grades.machine_failed || result.machine_failed;
  for (const std::string& id : result.findings) grades.findings.emplace_back(lesson, id);
  if (work.status != Status::found) {
    grades.review.push_back(fmt::format("{} {}: {}", lesson, status, work.problem));
  } else if (!decided) {
    grades.review.push_back(fmt::format("{} undecided: {}", lesson, result.doubt));
  } else if (lacks_an_included_file(result)) {
    grades.review.push_back(lesson +
                            " does not compile, because a file that it includes was not found");
  }
  if (work.is_skeleton) grades.review.push_back(lesson + " is the unchanged skeleton");
  if (work.is_copy) grades.review.push_back(lesson + " may be a copy of the published solution");
}

}  // namespace

Result result_for(const ClassRecord& record, const std::string& lesson, const Work& work,
                  const Store& store) {
  if (work.status != Status::found) {
    const Lesson stored{
        .id = lesson, .title = record.titles.at(lesson), .file = record.files.at(lesson)};
    return result_of(report_without_file(stored, record.max_scores.at(lesson), work));
  }
  if (std::optional<Result> result = store.load(work.result)) return *result;
  throw MachineError(display_path(store.folder()) +
                     " has lost some of its checks. Run `grade` again.");
}

std::vector<Grades> grades_of(const ClassRecord& record, const Store& store) {
  std::map<std::string, int> alike;  // As a file system that ignores case sees them.
  for (const Student& student : record.students) ++alike[lower_case(student.name)];
  std::vector<Grades> all;
  for (const Student& student : record.students) {
    Grades grades{&student};
    grades.total = 0;
    for (const std::string& lesson : record.lessons) {
      add_lesson(grades, record, lesson, store);
      const std::optional<int> score = grades.scores[lesson];
      if (!score) grades.total.reset();
      if (score && grades.total) *grades.total += record.weights.at(lesson) * *score;
    }
    grades.review.insert(grades.review.end(), student.notes.begin(), student.notes.end());
    grades.review.insert(grades.review.end(), student.doubts.begin(), student.doubts.end());
    grades.feedback = file_stem(student.name, alike[lower_case(student.name)] > 1);
    all.push_back(std::move(grades));
  }
  return all;
}

}  // namespace course::grading
