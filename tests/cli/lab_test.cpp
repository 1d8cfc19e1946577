#include "runner.h"

namespace course::test {
namespace {

/// Column `column` of an experiment's CSV on sim, by its x.
std::map<double, double> series_of(const std::string& experiment, size_t column,
                                   const Arguments& more = {}) {
  const ProcessResult result =
      runner(Arguments{"lab", experiment, "--backend", "sim", "--format", "csv"} + more);
  INFO(result.err);
  const std::vector<std::string> lines = split(result.out, '\n');
  REQUIRE(lines.size() > 1);
  std::map<double, double> series;
  for (size_t i = 1; i < lines.size(); ++i) {
    CHECK(contains(lines[i], ",modelled,"));
    const std::vector<std::string> cells = split(lines[i], ',');
    series[std::stod(cells.at(0))] = std::stod(cells.at(column));
  }
  return series;
}

}  // namespace

TEST_SUITE("lab") {
  TEST_CASE("the experiments on sim show what was measured on the H100") {
    CHECK(series_of("bandwidth", 1).at(256 << 20) == doctest::Approx(41.3).epsilon(0.02));
    const auto equal_stages = series_of("buffers", 2);
    CHECK(equal_stages.at(2) == doctest::Approx(1.86).epsilon(0.05));
    CHECK(equal_stages.at(3) == doctest::Approx(2.25).epsilon(0.05));
    CHECK(series_of("chunks", 1).at(8) ==
          doctest::Approx(series_of("chunks", 2).at(8)).epsilon(0.05));
    CHECK(series_of("chunks", 1).at(1024) == doctest::Approx(16.6).epsilon(0.1));
    const auto by_ratio = series_of("ratio", 1);
    CHECK(by_ratio.at(1) > by_ratio.at(16) + 0.5);
  }

  TEST_CASE("one copy engine caps the gain, and is marked as hypothetical") {
    CHECK(series_of("buffers", 2, {"--profile", "one-copy-engine"}).at(3) < 1.6);
    CHECK(contains(runner({"check", "lesson4", "--solution", "--profile", "one-copy-engine"}).out,
                   "(hypothetical)"));
  }

  TEST_CASE("a plot is text by default, and SVG by the file's name") {
    CHECK(contains(runner({"lab", "ratio"}).out, "modelled for NVIDIA H100"));
    const ScratchDir folder;
    CHECK(runner({"lab", "ratio", "--output", folder.path() / "plot.svg"}).code == 0);
    CHECK(read_file(folder.path() / "plot.svg").starts_with("<svg"));
    CHECK(runner({"lab", "ration"}).code == 2);
  }

  TEST_CASE("calibrating sim gives back a profile that predicts the same") {
    const ScratchDir folder;
    const std::string profile = folder.path() / "mine.toml";
    CHECK(runner({"calibrate"}).code == 3);
    REQUIRE(runner({"calibrate", "--backend", "sim", "--output", profile}).code == 0);
    const Arguments check{"check", "lesson4", "--solution"};
    const double span = report_of(check).at("timing").at("span_us");
    CHECK(report_of(check + Arguments{"--profile", profile})
              .at("timing")
              .at("span_us")
              .get<double>() == doctest::Approx(span).epsilon(0.02));
  }
}

}  // namespace course::test
