#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "report/terminal.h"
#include "support/encoding.h"
#include "support/files.h"
#include "support/text.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace course::test {

TEST_CASE("text reads the same however it was saved") {
  const std::string windows = "// café\r\nint x;\r\n";
  for (const Encoding& encoding : std::vector<Encoding>{{"UTF-8", "\xEF\xBB\xBF"},
                                                        {"UTF-16LE", "\xFF\xFE"},
                                                        {"UTF-16BE", "\xFE\xFF"},
                                                        {"UTF-16LE", ""},
                                                        {"CP1252", ""}}) {
    CHECK(decode_text(encode(windows, encoding)).value_or("") == "// café\nint x;\n");
  }
  CHECK(!decode_text(read_file("/proc/self/exe").substr(0, 4096)));
}

TEST_CASE("a code page is found from the text") {
  const std::map<std::string, std::string> texts{{"GBK", "// 把数据复制到设备上，然后启动内核\n"},
                                                 {"CP932", "puts(\"データをコピーする\\n\");\n"},
                                                 {"CP1251", "// копируем данные\n"},
                                                 {"CP1252", "// 5 µs\n"}};
  for (const auto& entry : texts)
    CHECK(decode_text(encode(entry.second, {entry.first})).value_or("") == entry.second);
}

TEST_CASE("width, case and plain forms follow Unicode") {
  CHECK(display_width("e\u0301加🙂ｱ한") == 8);
  CHECK(lower_case("ÉЖΣA") == "éжσa");
  CHECK(plain_characters("１２\u00A0\u200Be\u0301") == "12 é");
  CHECK(without_accents("Mu\u0308ller Ørsted 张") == "Muller Orsted 张");
  CHECK(printable("a\xE2\x80\xAE"
                  "b\xE2\x80\xAC") == "a\\u202eb\\u202c");
}

TEST_CASE("a student's text cannot steer a terminal") {
  CHECK(printable("\x1b[2J\r\xFFé\n") == "\\x1b[2J\\x0d\uFFFDé\n");
}

TEST_CASE("wrapped text fits, even with a word longer than a line") {
  const Terminal narrow{20};
  const std::string wrapped =
      narrow.wrap("some words and " + std::string(50, 'x') + " µs 日本語", "> ", 2);
  for (const std::string& line : split(wrapped, '\n')) CHECK(display_width(line) <= 20);
  CHECK(std::count(wrapped.begin(), wrapped.end(), 'x') == 50);
}

TEST_CASE("a recording reads back, cut short or not, and a forged one is refused") {
  const ScratchDir folder;
  {
    RecordingWriter writer(folder.path(), TimeSource::measured, "a\n\"GPU\" 加\xFF");
    writer.begin_run("timed");
    Call call;
    call.action = Action::kernel;
    call.times.end = 1.25;
    call.accesses = {{0, Mode::atomic, 0, {{8, 4, 16, 3}}}};
    writer.add(call);
    writer.add_value("speed", INFINITY);
    writer.finish();
  }
  const std::string text = read_file(folder.path() / recording_file);
  const auto read = [](const std::string& lines) {
    std::istringstream stream(lines);
    return read_recording(stream);
  };
  const Recording recording = read(text);
  CHECK(recording.finished);
  CHECK(recording.device == "a\n\"GPU\" 加\uFFFD");
  CHECK(recording.runs.at(0).trace.at(0).times.end == 1.25);
  CHECK(recording.runs.at(0).trace.at(0).accesses.at(0).end() == 44);
  CHECK(std::isnan(recording.runs.at(0).values.at("speed")));
  CHECK(!read(text.substr(0, text.size() - 4)).finished);
  for (const char* forged : {R"({"is":"kernel","site":9})", R"({"is":"copy","maps_bytes":true})",
                             R"({"is":"output","name":"out","file":"../x"})", "PASS"}) {
    CHECK_THROWS_AS(read(text + forged + '\n'), DamagedRecording);
  }
}

}  // namespace course::test
