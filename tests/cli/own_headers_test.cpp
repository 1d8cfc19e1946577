#include "sample_class.h"

namespace course::test {
namespace {

std::string including(const std::string& name) { return "#include \"" + name + "\"\n"; }

}  // namespace

TEST_SUITE("grading") {
  TEST_CASE("an exercise is graded with the headers that came with it, or else flagged") {
    const ScratchDir folder;
    const fs::path submissions = folder.path() / "class";
    const fs::path out = folder.path() / "out";
    const std::string right = answer("two_streams");
    write_files(submissions,
                {{"beside/pipeline.cu", including("helper.cuh")},
                 {"beside/helper.cuh", right},
                 {"beside/course.cuh", "#error The course's own must be used."},
                 {"broken/pipeline.cu", including("helper.cuh")},
                 {"broken/helper.cuh", "#error"},
                 {"above/hw.zip",
                  zipped({{"src/pipeline.cu", including("../inc/a.h") + including("../inc/b.h")},
                          {"inc/a.h", including("b.h")},
                          {"inc/b.h", "#pragma once\n" + including("b.h") + right}})},
                 {"renamed_1_7_pipeline-1.cu", including("inc/Helper.cuh")},
                 {"renamed_1_8_helper-1.cuh", right},
                 {"copier/pipeline.cu", including("helper.cuh")},
                 {"copier/helper.cuh", read_file(solution_of("lesson4"))},
                 {"forgot/pipeline.cu", including("helper.cuh")},
                 {"two/pipeline.cu", including("helper.cuh")},
                 {"two/new/helper.cuh", right},
                 {"two/old/helper.cuh", ""},
                 {"namesake/pipeline.cu", including("scramble.h")},
                 {"namesake/scramble.h", right}});
    REQUIRE(grade(submissions, out).code == 0);
    GradeTable grades = grades_in(out);
    for (const std::string name : {"beside", "above", "renamed", "copier"})
      CHECK_MESSAGE(grades[name]["total"] == "100", name);
    CHECK(contains(grades["copier"]["review"], "copy of"));
    CHECK(grades["broken"]["total"] + grades["broken"]["review"] == "0");
    CHECK(grades["forgot"]["total"] == "0");
    CHECK(contains(grades["forgot"]["review"], "a file that it includes was not found"));
    for (const char* name : {"two", "namesake"}) {
      CHECK(grades[name]["total"].empty());
      CHECK(contains(grades[name]["review"], "pipeline.cu includes"));
    }

    const json report = json::parse(read_file(out / "feedback/broken.json")).at("reports").at(0);
    CHECK(finding(report, "compile-error").at("locations").at(0).at("file") == "helper.cuh");

    write_file(submissions / "broken/helper.cuh", right + "// Corrected.\n");
    REQUIRE(grade(submissions, out).code == 0);
    CHECK(grades_in(out)["broken"]["total"] == "100");
    CHECK(report_of({"check", "lesson4", "--submission", submissions / "above", "--sandbox"})
              .at("score") == 100);
  }
}

}  // namespace course::test
