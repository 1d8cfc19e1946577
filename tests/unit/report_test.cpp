#include <doctest/doctest.h>

#include "analysis/causes.h"
#include "analysis/races.h"
#include "analysis/replay.h"
#include "findings/kinds.h"
#include "report/panes.h"
#include "report/printers.h"
#include "report/whole_json.h"
#include "support/error.h"
#include "trace_builder.h"

namespace course::test {
namespace {

Report report_with_a_race() {
  TraceBuilder b;
  b.copy(Direction::upload, {1}, 1 << 24, 0, 1 << 20);
  b.kernel({2, false, -1}, 40, {TraceBuilder::reads({1 << 24, 4, 8, 100})}).name = "加法";
  b.add(Action::sync_device);
  model_times(b.trace, h100());
  Report report{"hw", "A <title>", "test.cu", Verdict::fail};
  report.checks = {{"right", Verdict::pass, 0, 40, "", true, "output", Failure::minor, "A race."},
                   {"fast"}};
  report.weight = 2.5;
  report.findings = find_races(b.trace, b.symbols);
  report.findings.push_back(finding_of(kinds::wrong_free, {{"release", kinds::release_pinned}}));
  report.findings.back().caused_by = 0;
  report.timing = {TimeSource::measured, "a GPU", 70.25, 100, 0.5, 40, 7, "serial", false};
  report.figures = {{"speed", "1 GB/s"}};
  report.remarks = report.unchecked = {"A sentence."};
  report.out = std::string("a\0b\n", 4);
  report.exit_status = 0;
  report.seed = UINT64_MAX;
  report.sources = {{"test.cu", "copy;\nlaunch;\n"}};
  report.timeline = report.modelled = b.trace;
  report.mended = with_races_mended(b.trace, h100());
  report.symbols = b.symbols;
  return report;
}

}  // namespace

TEST_CASE("a report survives the way to JSON and back, timelines included") {
  const Report report = report_with_a_race();
  const Report again = from_whole_json(to_whole_json(report));
  CHECK(to_whole_json(again) == to_whole_json(report));
  for (const char* format : {"text", "json", "html", "perfetto", "junit", "markdown", "gradescope"})
    CHECK(printers.at(format)({again}, {}) == printers.at(format)({report}, {}));
  CHECK(is_of_kind(again.findings.back(), kinds::wrong_free));
  CHECK_THROWS_AS(from_whole_json(to_whole_json(report).substr(0, 500)), MachineError);
}

TEST_CASE("a race joins its two bars, except in the timeline after the fixes") {
  const std::vector<Pane> panes = panes_of(report_with_a_race());
  REQUIRE(panes.size() == 3);
  const RaceLine& race = panes[1].races.at(0);
  CHECK(panes[1].bars[race.earlier].kind == "upload");
  CHECK(panes[1].bars[race.later].name == "加法");
  CHECK(panes[2].races.empty());
}

}  // namespace course::test
