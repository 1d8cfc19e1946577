#include "checker/outputs.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "analysis/provenance.h"
#include "checker/output_pattern.h"
#include "harness/inputs.h"

namespace course::checker {
namespace {

/// More than any lesson uses: a larger "n" was forged.
constexpr double most_elements = 1 << 28;

std::vector<float> read_output(const RunView& run) {
  const fs::path path = run.folder / run.run.outputs.at("out");
  if (!(run.value("n") >= 1 && run.value("n") <= most_elements) ||
      !fs::is_regular_file(fs::symlink_status(path))) {
    fail("the program damaged its output");
  }
  std::vector<float> values(run.count("n"));
  std::ifstream file(path, std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(values.data()),
                 static_cast<std::streamsize>(values.size() * sizeof(float)))) {
    cannot_judge("the output could not be saved. Is the temporary folder full?");
  }
  return values;
}

}  // namespace

void expect_outputs(const Runs& runs, const ElementRule& rule, const std::string& advice) {
  std::set<size_t> sizes;
  for (const RunView& run : runs) {
    if (!run.has_output("out")) continue;
    const std::vector<float> actual = read_output(run);
    const std::vector<float> expected = rule(run, inputs(actual.size(), seed()));
    sizes.insert(actual.size());
    if (actual == expected) continue;
    const size_t chunk = run.run.values.contains("chunk") ? run.count("chunk") : 0;
    Finding finding =
        describe_wrong_output({actual, expected, inputs(actual.size(), seed()), chunk});
    if (!advice.empty()) finding.fix = advice;
    if (run.measured()) finding.message += " It was on the GPU.";
    const std::string headline = finding.headline();
    fail(headline, std::move(finding));
  }
  if (sizes.empty()) fail("the program saved no output");
  say(counted(sizes.size(), "size"));
}

void expect_outputs_by_trace(const Runs& runs) {
  for (const RunView& run : runs) {
    const auto rounds = static_cast<std::int64_t>(run.value("rounds"));
    const auto wrong = first_misplaced(
        run.trace(), {run.count("in"), run.count("out"), run.count("n") * sizeof(float), rounds});
    if (!wrong) continue;
    std::string what =
        wrong->written_by == no_call ? "is never written" : "comes from memory that nothing wrote";
    if (const auto source = wrong->came_from) {
      what = static_cast<std::uint64_t>(*source) == wrong->offset
                 ? fmt::format("gets {} rounds, not {}", wrong->rounds, rounds)
                 : "comes from element " + with_commas(*source / sizeof(float));
    }
    const std::string headline =
        fmt::format("element {} {}", with_commas(wrong->offset / sizeof(float)), what);
    const SiteId site = wrong->written_by == no_call ? 0 : run.trace()[wrong->written_by].site;
    fail(headline,
         {"wrong-output", Severity::error,
          fmt::format("{}\nThat was with {}; smaller sizes were right.", headline,
                      counted(run.count("n"), "element")),
          "Look for a size, an offset or a limit on the grid that holds only for small inputs.",
          locations_of(run.symbols(), {site})});
  }
}

}  // namespace course::checker
