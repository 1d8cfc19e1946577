// The gpu back end's analysis, checkers and printers, on what an H100 recorded with --record.
#include "runner.h"

namespace course::test {
namespace {

Arguments replay(const std::string& name, const fs::path& folder = "tests/recordings") {
  return {"check",    "lesson4",    "--file", "tests/cases/lesson4/" + name + ".cu",
          "--replay", folder / name};
}

/// A copy of a recording in which `edit` has changed each line.
template <class Edit>
void copy_edited(const std::string& name, const fs::path& to, const Edit& edit) {
  fs::copy("tests/recordings/" + name, to / name);
  std::string edited;
  std::string run;
  for (const std::string& line : split(read_file(to / name / "recording.jsonl"), '\n')) {
    json record = json::parse(line);
    if (record.at("is") == "run") run = record.at("name");
    edit(run, record);
    edited += record.dump() + '\n';
  }
  write_file(to / name / "recording.jsonl", edited);
}

}  // namespace

TEST_SUITE("recorded") {
  TEST_CASE("a right pipeline passes with the measured figures") {
    const json report = report_of(replay("two_streams"));
    CHECK(report.at("verdict") == "pass");
    const json& timing = report.at("timing");
    CHECK(timing.at("source") == "measured");
    CHECK(timing.at("runs") == 7);
    CHECK(timing.at("speedup").get<double>() == doctest::Approx(1.92).epsilon(0.04));
    CHECK(timing.at("overlap").get<double>() == doctest::Approx(0.88).epsilon(0.04));
    CHECK(timing.at("bound_us") < timing.at("span_us"));
  }

  TEST_CASE("a slow one gets the measured timeline and the modelled cause, in every format") {
    const Arguments command = replay("kernel_on_default_stream");
    CHECK(report_of(command).at("timing").at("overlap") == 0);
    const std::string text = runner(command).out;
    for (const char* part : {"FAIL  60/100", "measured on NVIDIA H100", "  kernel      00",
                             "[default-stream]", "(modelled)"}) {
      CHECK_MESSAGE(contains(text, part), part);
    }
    for (const char* format : {"html", "perfetto"}) {
      const std::string page = runner(command + Arguments{"--format", format}).out;
      // The first line in the data belongs to the measured timeline, which has none of its own.
      CHECK(page.find("Measured on NVIDIA H100") < page.find("kernel_on_default_stream.cu:18"));
      CHECK(contains(page, "kernel_on_default_stream.cu:18"));
    }
  }

  TEST_CASE("the GPU's own output is checked, even when sim's is right") {
    const ScratchDir folder;
    fs::copy("tests/recordings/two_streams", folder.path() / "two_streams");
    write_file(folder.path() / "two_streams/1.bin",
               read_file("tests/recordings/drops_last_chunk/1.bin"));
    write_file(folder.path() / "two_streams/seed",
               read_file("tests/recordings/drops_last_chunk/seed"));
    const json report = report_of(replay("two_streams", folder.path()));
    CHECK(report.at("verdict") == "fail");
    const std::string message = finding(report, "wrong-output").at("message");
    CHECK(message.starts_with("the last 345 elements were never written"));
    CHECK(contains(message, "on the GPU"));
  }

  TEST_CASE("lesson 1 sets the measured speeds side by side") {
    const json report =
        report_of({"check", "lesson1", "--solution", "--replay", "tests/recordings/lesson1"});
    CHECK(report.at("verdict") == "pass");
    CHECK(report.at("figures").size() == 2);
    CHECK(contains(report.at("figures").dump(), "(measured)"));
  }

  TEST_CASE("a GPU that holds the course's own solution back fails nobody") {
    const ScratchDir folder;
    copy_edited("two_streams", folder.path(), [](const std::string& run, json& record) {
      for (const char* time : {"start", "end"}) {
        if ((run == "reference" || run == "timed") && record.contains(time))
          record[time] = 1.8 * record[time].get<double>();
      }
    });
    const json report = report_of(replay("two_streams", folder.path()));
    CHECK(report.at("verdict") == "undecided");
    CHECK(alarms(report).empty());
  }
}

}  // namespace course::test
