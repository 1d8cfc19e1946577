// Right programs with habits that are common in public code.
#include "runner.h"

namespace course::test {
namespace {

/// The program must print "right", and get no error and no warning.
void check_is_right(const std::string& name) {
  const json report = report_of({"trace", "tests/cases/clean/" + name + ".cu", "--backend", "sim"});
  INFO(name, report.at("findings").dump(1));
  CHECK(alarms(report).empty());
  CHECK(report.at("stdout") == "right\n");
}

}  // namespace

TEST_SUITE("trace") {
  TEST_CASE("helper headers find the toolkit's guards, and a bare return is no error") {
    check_is_right("include_guards");
    const json report =
        trace_text("int main(int n, char**) { if (n > 5) return; int* p = malloc(4); }");
    CHECK(report.at("verdict") == "fail");
  }
}

}  // namespace course::test
