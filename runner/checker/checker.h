// What a lesson's checker is written with. A checker is a doctest suite named after its lesson,
// with one test case for each line of the rubric:
//
//   TEST_SUITE("lesson9") {
//     TEST_CASE("every element is right" * points(60) * gate) { ... }
//     TEST_CASE("no races" * points(40)) { expect_no({"race"}); }
//   }
//
// The first case judges the output: unless it passes, the others are not run. doctest's own
// assertions work too, but the functions here word their failures for a student.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "analysis/finding.h"
#include "findings/nouns.h"
#include "support/files.h"
#include "support/text.h"

namespace course::checker {

/// What a case is worth.
struct Points {
  int value;
  void fill(doctest::detail::TestCase& test_case) const;
};
constexpr Points points(int value) { return {value}; }

/// Unless this case passes, the later ones earn nothing.
struct Gate {
  void fill(doctest::detail::TestCase& test_case) const;
};
constexpr Gate gate;

/// One run that the driver recorded.
struct RunView {
  const Run& run;
  const Recording& recording;
  const fs::path& folder;

  const Trace& trace() const { return run.trace; }
  const Symbols& symbols() const { return recording.symbols; }
  bool measured() const { return recording.source == TimeSource::measured; }
  bool has_output(const std::string& name) const { return run.outputs.contains(name); }

  /// What the driver noted. Fails the case if it did not.
  double value(const std::string& name) const;
  size_t count(const std::string& name) const { return static_cast<size_t>(value(name)); }
};

using Runs = std::vector<RunView>;

std::uint64_t seed();

// Each of these fails the case if the program stopped before those runs were over, and leaves the
// case undecided if no back end could make them.

/// The runs of this name on sim. They have lines, buffers and accesses.
Runs modelled_runs(const std::string& name);
/// The same, but none if sim cannot run the code.
Runs modelled_runs_if_any(const std::string& name);
/// Those whose times count: the GPU's if there is one, else sim's.
Runs timed_runs(const std::string& name);
/// Those of both back ends.
Runs all_runs(const std::string& name);

/// Ends the case as failed.
[[noreturn]] void fail(const std::string& message);
[[noreturn]] void fail(const std::string& message, Finding finding);
/// The same, with the headline of the finding as the message.
[[noreturn]] void fail_with(Finding finding);

/// Ends the case as undecided, because of the machine. On a GPU the run is repeated first.
[[noreturn]] void cannot_judge(const std::string& reason);

/// Words to show beside the case's name if it passes.
void say(const std::string& message);

void add_finding(Finding finding);
void show_figure(const std::string& label, const std::string& value);

/// Fails the case if there is a finding with one of these ids.
void expect_no(const std::vector<std::string>& ids);

/// Races, memory faults, leaks and failed CUDA calls.
void expect_no_races_or_faults();

}  // namespace course::checker
