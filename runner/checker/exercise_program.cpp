#include "checker/exercise_program.h"

#include <algorithm>

#include "course/lesson_files.h"
#include "support/includes.h"
#include "support/text.h"
#include "support/tokens.h"
#include "toolchain/cache.h"

namespace course::checker {
namespace {

bool defines_main(const Source& source) {
  const std::vector<Token> tokens = tokenize(source.text);
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] == "int" && tokens[i + 1] == "main" && tokens[i + 2] == "(") return true;
  }
  return false;
}

/// Leaves out headers, files that another one includes, and other programs, such as an earlier try.
std::vector<Source> sources_beside(const Lesson& lesson, const Source& first) {
  std::vector<Source> sources;
  for (const fs::path& file : files_beside(lesson, first.path)) {
    if (!contains(".cu .c .cc .cpp ", lower_case(file.extension()) + ' ')) continue;
    Source source = load_source(file);
    source.name = fs::path(first.name).replace_filename(file.filename());
    if (!defines_main(source)) sources.push_back(std::move(source));
  }
  std::vector<fs::path> included;
  const auto add_includes_of = [&](const Source& source) {
    const std::vector<fs::path> files = with_included_files(source.path, {});
    included.insert(included.end(), files.begin() + 1, files.end());
  };
  if (!sources.empty()) add_includes_of(first);
  std::ranges::for_each(sources, add_includes_of);
  std::erase_if(
      sources, [&](const Source& source) { return std::ranges::count(included, source.path) > 0; });
  return sources;
}

/// Copies the given headers apart, so that the student's code sees no other file of the lesson.
void give_copies_of_headers(Program& program) {
  if (program.given_headers.empty()) return program.given_dirs.clear();
  std::map<fs::path, std::string> texts;
  std::string key;
  for (const fs::path& header : program.given_headers)
    key += header.filename().string() + (texts[header.filename()] = load_source(header).text);
  const fs::path folder = cached("given", key, [&](const fs::path& into) {
    for (const auto& [name, text] : texts) write_file(into / name, text);
  });
  program.given_dirs = {folder};
  for (fs::path& header : program.given_headers) header = folder / header.filename();
}

}  // namespace

Program exercise_program(const Lesson& lesson, const Source& source, const RunOptions& options) {
  Program program;
  program.sources = sources_beside(lesson, source);
  program.sources.insert(program.sources.begin(), source);
  program.is_exercise = true;
  // Without tests, the heavy work is the driver's, and a check should follow an edit at once.
  program.is_optimized = !lesson.tests.empty();
  program.sandbox = options.sandbox;
  if (program.sandbox) program.sandbox->hidden.push_back(lesson.root);
  program.compile_limits = options.compile_limits;
  program.driver_sources = lesson.driver_sources;
  program.course_include_dirs = program.given_dirs = {lesson.include_dir(), lesson.folder()};
  program.given_headers = given_headers(lesson);
  if (lesson.format > 1) give_copies_of_headers(program);
  return program;
}

}  // namespace course::checker
