// What must never become a final grade.
#include "sample_class.h"

namespace course::test {

TEST_SUITE("grading") {
  TEST_CASE("Classroom 50 gets an error if one lesson is undecided and another fails") {
    const ScratchDir folder;
    const auto status_with = [&](const Arguments& output) {
      return runner(Arguments{"check", "lesson3", "lesson4", "--submission", "."} + output,
                    no_toolkit, folder.path())
          .code;
    };
    CHECK(status_with({"--format", "classroom50"}) == 1);
    write_file(folder.path() / "pipeline.cu", "#include <thrust/sort.h>\n");
    CHECK(status_with({"--format", "classroom50"}) == 3);
    CHECK(status_with({"--also", "classroom50=result.json"}) == 3);
    CHECK(status_with({}) == 1);
  }
}

}  // namespace course::test
