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
    std::string output = read_file(folder.path() / "two_streams/1.bin");
    std::fill(output.end() - 345 * sizeof(float), output.end(), '\xff');
    write_file(folder.path() / "two_streams/1.bin", output);
    const json report = report_of(replay("two_streams", folder.path()));
    CHECK(report.at("verdict") == "fail");
    const std::string message = finding(report, "wrong-output").at("message");
    CHECK(message.starts_with("the last 345 elements were never written"));
    CHECK(contains(message, "on the GPU"));
  }

  TEST_CASE("a wrong output on both back ends is reported once") {
    CHECK(alarms(report_of(replay("drops_last_chunk"))) ==
          std::vector<std::string>{"wrong-output"});
  }

  TEST_CASE("lesson 1 sets the measured speeds side by side") {
    const json report =
        report_of({"check", "lesson1", "--solution", "--replay", "tests/recordings/lesson1"});
    CHECK(report.at("verdict") == "pass");
    CHECK(report.at("figures").size() == 2);
    CHECK(contains(report.at("figures").dump(), "(measured)"));
  }

  TEST_CASE("a damaged recording is undecided, and cannot turn a failure into a pass") {
    const std::string name = "kernel_on_default_stream";
    const std::string whole = read_file("tests/recordings/" + name + "/recording.jsonl");
    const size_t timed = whole.rfind(R"("name":"timed")");
    std::string without_some = whole;
    without_some.erase(whole.find('\n', timed + 1000),
                       whole.find('\n', timed + 4000) - whole.find('\n', timed + 1000));
    const std::string dropped =
        R"({"is":"fault","id":"recorder-failed","message":"CUPTI lost 3 of its records","fix":""})";
    const std::vector<std::pair<std::string, std::optional<std::string>>> damages{
        {"recording.jsonl", whole.substr(0, timed + 1000)},
        {"recording.jsonl", whole.substr(0, whole.size() / 2)},
        {"recording.jsonl", without_some},
        {"recording.jsonl", "garbage\n" + whole},
        {"recording.jsonl", whole + dropped + '\n'},
        {"recording.jsonl", ""},
        {"recording.jsonl", std::nullopt},
        {"1.bin", "cut"},
        {"1.bin", std::nullopt},
        {"seed", ""},
        {"seed", "12"}};
    for (const auto& damage : damages) {
      const ScratchDir folder;
      fs::copy("tests/recordings/" + name, folder.path() / name);
      fs::remove(folder.path() / name / damage.first);
      if (const auto& content = damage.second)
        write_file(folder.path() / name / damage.first, *content);
      const json report = report_of(replay(name, folder.path()));
      INFO(damage.first, report.at("findings").dump(1));
      CHECK(report.at("verdict") == "undecided");
    }
  }

  TEST_CASE("a recording is not taken for other code") {
    const auto report_with = [](const std::string& answer, const std::string& recording) {
      return report_of({"check", "lesson4", "--file", "tests/cases/lesson4/" + answer + ".cu",
                        "--replay", "tests/recordings/" + recording});
    };
    CHECK(report_with("one_stream", "two_streams").at("verdict") == "undecided");
    CHECK(contains(report_with("two_streams", "two_streams").at("unchecked").dump(), "which code"));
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
