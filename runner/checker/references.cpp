#include "checker/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "analysis/metrics.h"
#include "course/lesson_files.h"
#include "support/installation.h"
#include "toolchain/cache.h"
#include "toolchain/host_compiler.h"

namespace course::checker {
namespace {

[[noreturn]] void throw_for_solution(const Lesson& lesson, const TestRun& run) {
  const Findings findings = run.execution.findings();
  const auto error = std::ranges::find(findings, Severity::error, &Finding::severity);
  std::string cause = run.test.output.empty() || !ended_well(run.execution.shown())
                          ? "the solution gives no result in a test"
                          : "the solution does not write the file that `output` names";
  if (run.test.is_hidden && !run.options.shows_hidden_parts)
    throw lesson.error_at(run.test.line, cause);
  if (error != findings.end()) cause += ": " + error->headline();
  if (error == findings.end() || error->locations.empty())
    throw lesson.error_at(run.test.line, cause);
  throw CourseError(error->locations[0].file, error->locations[0].line, cause);
}

/// Writes each result as a file whose name starts with the index of its test.
void write_results_of_solution(const Lesson& lesson, const RunOptions& options,
                               const fs::path& into) {
  const Source solution = load_source(fs::canonical(lesson.solution()));
  std::optional<TestRuns> tests(std::in_place, lesson, solution,
                                for_the_course(options, Backend::sim), WhichTests::all);
  if (tests->runs.front().execution.modelled().is_unsupported())
    tests.emplace(lesson, solution, for_the_course(options, options.backend), WhichTests::all);
  for (size_t i = 0; i < tests->runs.size(); ++i) {
    const TestRun& run = tests->runs[i];
    const std::optional<Results> results = run.results_in(run.execution.shown());
    if (!results || results->empty()) throw_for_solution(lesson, run);
    for (const auto& [name, content] : *results)
      write_file(into / fmt::format("{} {}", i, name), content);
  }
}

Results results_in_folder(const fs::path& folder, const std::string& prefix) {
  Results results;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(prefix) && !name.starts_with('.'))
      results[name.substr(prefix.size())] = read_file(entry);
  }
  return results;
}

void add_calls(const Trace& trace, Behaviour& behaviour) {
  std::map<BufferId, std::uint64_t> most_used;
  for (const Call& call : trace) {
    for (const Access& access : call.accesses) {
      if (call.action != Action::kernel) continue;
      behaviour.kernel_bytes += access.mode == Mode::read ? 0 : access.bytes();
      behaviour.used_bytes += access.bytes();
      most_used[access.buffer] = std::max(most_used[access.buffer], access.bytes());
    }
    if (call.direction != Direction::upload && call.direction != Direction::download) continue;
    behaviour.copied_bytes += call.bytes;
    behaviour.pageable_bytes += call.pageable ? call.bytes : 0;
    behaviour.stream_bytes += call.async && call.stream.id != 0 ? call.bytes : 0;
  }
  for (const auto& entry : most_used) behaviour.footprint += entry.second;
}

}  // namespace

std::string cache_key(const Lesson& lesson) {
  return lesson_fingerprint(lesson) + host_compiler().stamp + stamp_of(runner_path()) +
         stamp_of(library_dir() / "libcourse_sim.so");
}

std::vector<Results> expected_results(const Lesson& lesson, const RunOptions& options) {
  fs::path of_solution;
  if (fs::exists(lesson.solution()) &&
      !std::ranges::all_of(lesson.tests, &Test::states_its_result)) {
    of_solution = cached("results", cache_key(lesson), [&](const fs::path& into) {
      write_results_of_solution(lesson, options, into);
    });
  }
  std::vector<Results> all;
  for (const Test& test : lesson.tests) {
    if (test.states_its_result()) {
      const std::string content =
          test.expected_text ? *test.expected_text : read_file(lesson.folder() / test.expected);
      all.push_back({{test.output.empty() ? printed_result : test.output, content}});
    } else {
      all.push_back(of_solution.empty()
                        ? results_in_folder(stored_results(lesson, test), "")
                        : results_in_folder(of_solution, fmt::format("{} ", all.size())));
    }
    if (all.back().empty())
      throw lesson.error_at(test.line, "this test has no `expected`, and there is no " +
                                           display_path(lesson.solution()) + " to make it");
  }
  return all;
}

Behaviour behaviour_of(const Lesson& lesson, const TestRuns& tests,
                       const std::vector<Results>& expected) {
  Behaviour behaviour;
  for (size_t i = 0; i < tests.runs.size() && !tests.runs[i].test.is_hidden; ++i) {
    const TestRun& run = tests.runs[i];
    const Outcome& outcome = run.execution.modelled();
    add_calls(trace_in(outcome), behaviour);
    behaviour.errors += has_error(run.execution.findings()) ? 1 : 0;
    if (run.mistake_in(outcome, expected[i], lesson.rubric)) continue;
    ++behaviour.right_tests;
    if (i == lesson.rubric.timed_test) behaviour.span_us = metrics_of(trace_in(outcome)).span_us;
  }
  return behaviour;
}

Behaviour behaviour_of(const Lesson& lesson, const fs::path& file, const RunOptions& options,
                       const std::vector<Results>& expected) {
  const std::string key = cache_key(lesson) + profile_text(options.profile) +
                          file.lexically_relative(lesson.root).string();
  const fs::path folder = cached("behaviour", key, [&](const fs::path& into) {
    const TestRuns tests(lesson, source_of_course(lesson, file),
                         for_the_course(options, Backend::sim), WhichTests::public_ones);
    const Behaviour b = behaviour_of(lesson, tests, expected);
    write_file(into / "figures",
               fmt::format("{} {} {} {} {} {} {} {} {}", b.used_bytes, b.footprint, b.right_tests,
                           b.errors, b.kernel_bytes, b.copied_bytes, b.pageable_bytes,
                           b.stream_bytes, b.span_us));
  });
  Behaviour b;
  std::istringstream(read_file(folder / "figures")) >> b.used_bytes >> b.footprint >>
      b.right_tests >> b.errors >> b.kernel_bytes >> b.copied_bytes >> b.pageable_bytes >>
      b.stream_bytes >> b.span_us;
  return b;
}

std::uint64_t footprint_of_solution(const Lesson& lesson, const RunOptions& options,
                                    const std::vector<Results>& expected) {
  if (fs::exists(lesson.solution()))
    return behaviour_of(lesson, lesson.solution(), options, expected).footprint;
  return fs::exists(stored_footprint(lesson))
             ? std::strtoull(read_file(stored_footprint(lesson)).c_str(), nullptr, 10)
             : 0;
}

Source source_of_course(const Lesson& lesson, const fs::path& file) {
  Source source = load_source(fs::canonical(file));
  if (file != lesson.solution()) source.path = fs::canonical(lesson.skeleton());
  return source;
}

RunOptions for_the_course(RunOptions options, Backend backend) {
  options.backend = backend;
  options.sandbox.reset();
  // What is cached must not depend on the limits that one user has set.
  options.limits = {std::max(program_seconds, options.limits.seconds), 64 << 20};
  options.compile_limits = {};
  return options;
}

}  // namespace course::checker
