// Which lessons a total counts, and how it gets into a grade sheet.
#include "sample_class.h"

namespace course::test {
namespace {

/// A class that did only lesson 4, and Canvas's sheet for it. One student handed in a whole
/// workspace.
class Lab4 {
 public:
  Lab4() {
    if (sandbox_problem()) skip_suite("Landlock");
    write_files(folder_.path(),
                {{"class/garciajose_5000_9001_pipeline.cu", answer("two_streams")},
                 {"class/kimwei_5001_9002_work.zip",
                  zipped({{"pipeline.cu", answer("two_streams")},
                          {"stream.cu", read_file("exercises/lesson3/original/stream.cu")}})},
                 {"sheet.csv", sheet_with("")}});
  }

  static std::string sheet_with(const std::string& grade) {
    return "Student,ID,Section,Lab 4 (1111)\nPoints Possible,,,20.00\n\"Garcia, Jose\",5000,A," +
           grade + "\n\"Kim, Wei\",5001,A," + grade + '\n';
  }

  fs::path at(const char* name) const { return folder_.path() / name; }

  ProcessResult run(const Arguments& arguments) const {
    return runner(arguments, no_toolkit, folder_.path());
  }

  ProcessResult grade(const Arguments& more) const {
    return run(Arguments{"grade", "class", "--out", "out", "--backend", "sim"} + more);
  }

 private:
  ScratchDir folder_;
};

void expect_refusal(const ProcessResult& result, const std::string& words) {
  CHECK(result.code == 2);
  CHECK_MESSAGE(contains(result.err, words), result.err);
}

}  // namespace

TEST_SUITE("grading") {
  TEST_CASE("a sheet gets no total of lessons that nobody named and the class did not do") {
    const Lab4 lab;
    expect_refusal(lab.grade({"--gradebook", "sheet.csv"}), "`--lessons lesson4`");
    CHECK(!fs::exists(lab.at("out/gradebook.csv")));

    const ProcessResult without_sheet = lab.grade({});
    CHECK(without_sheet.code == 0);
    CHECK(contains(without_sheet.out, "No lessons were named"));
    expect_refusal(lab.run({"merge", "out", "--out", "merged", "--gradebook", "sheet.csv"}),
                   "`--lessons lesson4`");

    CHECK(lab.grade({"--gradebook", "sheet.csv", "--lessons", "lesson4"}).code == 0);
    CHECK(read_file(lab.at("out/gradebook.csv")) == Lab4::sheet_with("20"));
    CHECK(lab.grade({"--gradebook", "sheet.csv", "--lessons", "lesson2", "lesson4"}).code == 0);
    CHECK(read_file(lab.at("out/gradebook.csv")) == Lab4::sheet_with("10"));
  }

  TEST_CASE("a sheet that needs an option is refused, and filled with it") {
    const Lab4 lab;
    const std::string sheet = "Last name;First name;Assignment: Midterm (Real)\nKim;Wei;";
    write_file(lab.at("sheet.csv"), sheet + "-\n");
    Arguments options{"--gradebook", "sheet.csv", "--lessons", "lesson2", "lesson4"};
    expect_refusal(lab.grade(options), "--column");
    options = options + Arguments{"--column", "midterm"};
    expect_refusal(lab.grade(options), "--out-of");
    expect_refusal(lab.grade(options + Arguments{"--out-of", "0"}), "above 0");
    CHECK(lab.grade(options + Arguments{"--out-of", "15", "--decimal-mark", "comma"}).code == 0);
    CHECK(read_file(lab.at("out/gradebook.csv")) == sheet + "7,5\n");
  }

  TEST_CASE("a mistyped lesson gives nobody a zero") {
    const Lab4 lab;
    expect_refusal(lab.grade({"--lessons", "lesson2"}), "no student handed in pinned.cu");
    expect_refusal(lab.grade({"--lessons", "lesson3"}), "did lesson4, and not lesson3");
    CHECK(!fs::exists(lab.at("out/grades.csv")));
    CHECK(lab.grade({"--lessons", "lesson2", "--allow-missing-lessons"}).code == 0);
    CHECK(grades_in(lab.at("out"))["kimwei"]["total"] == "0");
  }
}

}  // namespace course::test
