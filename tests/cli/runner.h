// Helpers for tests that drive the real binary. They run in the root of the checkout.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "process/process.h"
#include "support/text.h"
#include "toolchain/host_compiler.h"

namespace course::test {

using nlohmann::json;
using Environment = std::map<std::string, std::string>;

/// As on a machine with no CUDA toolkit.
inline const Environment no_toolkit{{"CUDACXX", "none"}};

fs::path runner_binary();
fs::path solution_of(const std::string& lesson);

ProcessResult runner(const Arguments& arguments, const Environment& environment = no_toolkit,
                     const fs::path& directory = {});

/// A workspace fresh from `runner init`, with a space in its path.
class TestWorkspace {
 public:
  TestWorkspace();

  fs::path root() const { return scratch_.path() / "my work"; }
  fs::path file(const std::string& lesson) const {
    return root() / "exercises" / lesson / solution_of(lesson).filename();
  }
  fs::path progress_file() const { return root() / ".course/progress.json"; }
  void solve(const std::string& lesson) const {
    write_file(file(lesson), read_file(solution_of(lesson)));
  }
  ProcessResult run(const Arguments& arguments) const {
    return runner(arguments, no_toolkit, root());
  }

 private:
  ScratchDir scratch_;
};

/// The JSON report, having checked that the exit code matches its verdict.
json report_of(const Arguments& arguments, const Environment& environment = no_toolkit);

/// The report on lesson 4 with this file content.
json check_text(const std::string& content, const Arguments& more = {"--backend", "sim"});

/// The report on a whole program with this content, on sim.
json trace_text(const std::string& content, const Arguments& more = {});

/// Lesson 4's solution with `from` replaced.
std::string solution_with(const std::string& from, const std::string& to);

/// The first finding with this id. Fails the test if there is none.
json finding(const json& report, const std::string& id);

/// The ids of the findings that are not notes.
std::vector<std::string> alarms(const json& report);

/// Ends the process so that CTest shows the suite as skipped.
[[noreturn]] void skip_suite(const char* missing);

/// Checks that the score lies in the range that docs/verdicts.md gives for such findings.
void check_score_band(const json& report);

/// The answers of tests/cases/<folder>/expected.tsv that must fail.
std::vector<fs::path> wrong_answers_in(const std::string& folder);

/// Checks the first finding and the score of every row of tests/cases/answers/expected.tsv.
void check_scored_answers(const std::string& backend, const Environment& environment);

/// Checks every row of tests/cases/<folder>/expected.tsv.
void check_lesson_cases(const std::string& lesson, const std::string& folder,
                        const std::string& backend, const Environment& environment);
/// Each elective is a subcase, so this must be all that its test case does.
void check_elective_answers(const std::string& backend, const Environment& environment);
void check_program_cases(const std::string& folder, const std::string& backend,
                         const Environment& environment);
void check_right_kernels(const std::string& backend, const Environment& environment);
void check_wrong_kernels(const Environment& environment);
/// Each program in tests/cases/clean must print "right", and get no error and no warning.
void check_clean_programs(const std::string& backend, const Environment& environment);
void check_tutorials(const std::string& backend, const Environment& environment);
void check_conformance(const std::string& backend, const Environment& environment);

}  // namespace course::test
