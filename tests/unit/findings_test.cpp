#include <doctest/doctest.h>

#include <sstream>

#include "analysis/consequences.h"
#include "analysis/finding.h"
#include "findings/kinds.h"
#include "support/files.h"
#include "support/text.h"
#include "trace/reader.h"
#include "trace/writer.h"

namespace course::test {

TEST_CASE("a template takes its arguments, and an argument is never read as a template") {
  const Text inner(Template{"line {line}"}, {{"line", 7}});
  CHECK(Text(Template{"{a} at {b}, {a} { {c}"}, {{"a", "{b}"}, {"b", inner}}).english() ==
        "{b} at line 7, {b} { {c}");
  CHECK(Text("int f() {a}").english() == "int f() {a}");
}

TEST_CASE("a fault keeps its templates and arguments through a recording") {
  const ScratchDir folder;
  RecordingWriter(folder.path(), TimeSource::modelled, "a GPU")
      .add(fault_of(kinds::wrong_free, {{"call", "{buffer}"}, {"release", kinds::release_pinned}}));
  std::istringstream lines(read_file(folder.path() / recording_file));
  const Finding finding = fault_findings(read_recording(lines)).at(0);
  CHECK(is_of_kind(finding, kinds::wrong_free));
  CHECK(finding.headline() == "{buffer} is the wrong way to release pageable memory");
  CHECK(finding.fix.english() == kinds::release_pinned.english);
}

TEST_CASE("a fault that version 0.2.0 recorded is read") {
  std::istringstream lines(
      R"({"is":"fault","id":"leak","message":"{buffer} is never released","fix":"Free it."})"
      "\n");
  const Finding finding = fault_findings(read_recording(lines)).at(0);
  CHECK(finding.headline() == "pageable memory is never released");
  CHECK(finding.fix.english() == "Free it.");
}

TEST_CASE("an error on the GPU follows from pinning the wrong memory") {
  Findings findings{finding_of(kinds::check_failed_on_gpu), finding_of(kinds::pins_other_memory)};
  findings[0].is_from_gpu = true;
  put_causes_first(findings, Ranking::by_points);
  CHECK(findings[0].id == "pageable-copy");
  CHECK(findings[1].caused_by == 0);
}

TEST_CASE("the manual lists every id with its severity and its explanation") {
  const std::string manual = read_file("docs/verdicts.md");
  for (const FindingId& id : ids::all) {
    const char* severity = std::array{"error", "warning", "note"}[static_cast<size_t>(id.severity)];
    CHECK_MESSAGE(
        contains(manual,
                 join({std::string("| `") + id.name + '`', severity, id.explanation}, " | ")),
        std::string(id.name));
  }
}

}  // namespace course::test
