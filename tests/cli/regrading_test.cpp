// What must never become a final grade.
#include "sample_class.h"

namespace course::test {
namespace {

/// A class of one with a right answer, and a copy of the runner and its course that a test may
/// change.
class OwnCourse {
 public:
  OwnCourse() {
    if (sandbox_problem()) skip_suite("Landlock");
    const fs::path built = runner_binary().parent_path().parent_path();
    for (const char* part : {"bin/runner", "lib/cuda-course", "share/cuda-course"}) {
      fs::create_directories(at(part).parent_path());
      fs::copy(built / part, at(part), fs::copy_options::recursive);
    }
    write_file(at("class/ann/pipeline.cu"), answer("two_streams"));
  }

  fs::path at(const std::string& name) const { return scratch_.path() / name; }

  void append_to(const std::string& name, const std::string& text) const {
    write_file(at(name), read_file(at(name)) + text);
  }

  /// Grades the class, and tells whether the file was checked.
  bool checks_again(const Arguments& more = {}) const {
    const ProcessResult result =
        run_process({Arguments{at("bin/runner"), "grade", at("class"), "--out", at("out"),
                               "--backend", "sim", "--lessons", "lesson4"} +
                         more,
                     variables});
    REQUIRE_MESSAGE(result.code == 0, result.err);
    CHECK(grades_in(at("out"))["ann"]["lesson4"] == "100");
    return contains(result.err, "1 of 1 file checked");
  }

  Environment variables = no_toolkit;

 private:
  ScratchDir scratch_;
};

}  // namespace

TEST_SUITE("grading") {
  TEST_CASE("a file is checked again when the course or a compiler changed, and on request") {
    OwnCourse course;
    CHECK(course.checks_again());
    course.append_to("share/cuda-course/exercises/lesson4/pipeline.cu", "// The instructor's.\n");
    course.append_to("share/cuda-course/exercises/lesson3/driver.cu", "// Another lesson's.\n");
    CHECK(!course.checks_again());
    CHECK(course.checks_again({"--recheck"}));
    for (const std::string file :
         {"share/cuda-course/exercises/lesson4/driver.cu",
          "share/cuda-course/exercises/include/course.cuh", "bin/runner"}) {
      course.append_to(file, "\n");
      CHECK_MESSAGE(course.checks_again(), file);
    }

    const auto add_tool = [&](const char* variable, const std::string& name,
                              const std::string& script) {
      write_file(course.at(name), "#!/bin/sh\n" + script + '\n');
      make_executable(course.at(name));
      course.variables[variable] = course.at(name);
    };
    add_tool("CUDACXX", "cuda/bin/nvcc", "echo release 12.8");
    CHECK(course.checks_again());
    add_tool("CXX", "tools/bin/c++", "exec " + shell_quoted(host_compiler().path) + " \"$@\"");
    CHECK(course.checks_again());
    CHECK(!course.checks_again());
  }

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
