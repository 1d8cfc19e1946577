#include "checker/checker_library.h"

#include "support/error.h"
#include "support/includes.h"
#include "support/installation.h"
#include "toolchain/cache.h"
#include "toolchain/diagnostics.h"
#include "toolchain/host_compiler.h"
#include "toolchain/machine_faults.h"

namespace course::checker {
namespace {

constexpr const char* library_name = "checker.so";

/// The text of the checker and of the course's headers that it includes.
std::string sources_of(const Lesson& lesson, const fs::path& source) {
  std::string text = source.filename();
  for (const fs::path& file : with_included_files(source, {lesson.include_dir()}))
    text += read_file(file);
  return text;
}

void compile(const Lesson& lesson, const fs::path& file, const fs::path& into) {
  Source source = load_source(file);
  source.name = file.filename();
  write_file(into / "source.cpp", source.named_text());
  const HostCompiler& compiler = host_compiler();
  const ProcessResult result = run_process(compiler_command({compiler.path,
                                                             "-std=gnu++20",
                                                             "-g1",
                                                             "-gdwarf-4",
                                                             "-w",
                                                             "-pipe",
                                                             "-fPIC",
                                                             "-shared",
                                                             "-DFMT_HEADER_ONLY",
                                                             "-iquote",
                                                             lesson.folder(),
                                                             "-I",
                                                             share_dir() / "runner",
                                                             "-I",
                                                             lesson.include_dir(),
                                                             "-isystem",
                                                             library_dir() / "include",
                                                             "source.cpp",
                                                             "-o",
                                                             library_name},
                                                            into));
  if (result.succeeded()) return;
  const Program program{{source}};
  throw_if_machine_failed(compiler.path, result, into, program);
  const Finding error = compile_errors(result, program, into).front();
  const Location at = error.locations.empty() ? Location{source.name, 1} : error.locations[0];
  throw CourseError(at.file == source.name ? display_path(file) : at.file, at.line,
                    "the checker does not compile: " + error.headline());
}

}  // namespace

fs::path checker_library(const Lesson& lesson, const fs::path& source) {
  const std::string sources = sources_of(lesson, source);
  // The build leaves a copy of the sources beside each library, in the shape of a course.
  const Lesson prebuilt{library_dir() / "checkers" / lesson.id, lesson.id};
  if (fs::exists(prebuilt.checker()) && fs::exists(prebuilt.root / library_name) &&
      sources_of(prebuilt, prebuilt.checker()) == sources)
    return prebuilt.root / library_name;
  return cached("checker", host_compiler().stamp + stamp_of(runner_path()) + sources,
                [&](const fs::path& into) { compile(lesson, source, into); }) /
         library_name;
}

}  // namespace course::checker
