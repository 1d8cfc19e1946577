// Starting a course, and the mistakes that its author can make.
#include "edits.h"
#include "sample_class.h"

namespace course::test {
namespace {

/// A course fresh from `runner new`, with the lesson "hw", and a right answer apart from it.
class NewCourse {
 public:
  explicit NewCourse(const char* kind = "function") {
    REQUIRE(runner({"new", root(), "hw", "--kind", kind}).code == 0);
    write_file(answer(), read_file(root() / "solutions/hw/hw.cu"));
  }

  fs::path root() const { return scratch_.path() / "my course é"; }
  fs::path answer() const { return scratch_.path() / "answer/hw.cu"; }

  void edit(const std::string& file, const Edit& edit) const {
    write_file(root() / file, edited(read_file(root() / file), {edit}));
  }

  void write_checker(const std::string& body) const {
    write_file(
        root() / "exercises/hw/checker.cpp",
        "#include \"checker/assignment.h\"\nTEST_CASE(\"own\" * points(10)) {\n" + body + "\n}\n");
  }

  json check() const { return report_of({"check", "hw", "--course", root(), "--file", answer()}); }

  /// `verify` must name the place, and a student must get no verdict.
  void expect_mistake(const std::string& place, const std::string& cause) const {
    const ProcessResult verified = runner({"verify"}, no_toolkit, root());
    INFO(verified.out, verified.err);
    CHECK(verified.code == 1);
    CHECK(contains(verified.out, '\n' + place + ": "));
    CHECK(contains(verified.out, cause));
    const json report = check();
    CHECK(report.at("verdict") == "undecided");
    CHECK(alarms(report) == std::vector<std::string>{"course-fault"});
  }

 private:
  ScratchDir scratch_;
};

}  // namespace

TEST_SUITE("authoring") {
  TEST_CASE("a new course of either kind passes verify, and nothing is overwritten") {
    const NewCourse course;
    REQUIRE(runner({"new", course.root(), "second", "--kind", "program"}).code == 0);
    CHECK(runner({"verify", "--course", course.root()}).code == 0);
    course.edit("lessons/hw.md", {"Scale", "Mine"});
    for (const char* id : {"hw", "../up", "include", "a b"})
      CHECK(runner({"new", course.root(), id}).code == 2);
    CHECK(contains(runner({"read", "hw", "--course", course.root()}).out, "Mine"));
    CHECK(contains(runner({"quiz", "hw", "--course", course.root()}).out, "no quiz"));
    CHECK(runner({"site", course.root() / "pages", "--course", course.root()}).code == 0);
    CHECK(contains(runner({"list", "--course", course.root() / "pages"}).err, "is no course"));
  }

  TEST_CASE("a workspace remembers its course") {
    const NewCourse course;
    const ScratchDir workspace;
    REQUIRE(runner({"init", workspace.path(), "--course", course.root()}).code == 0);
    write_file(workspace.path() / "exercises/hw/hw.cu", read_file(course.answer()));
    CHECK(runner({"check"}, no_toolkit, workspace.path() / "exercises").code == 0);
  }

  TEST_CASE("a checker adds a check, which may print") {
    const NewCourse course;
    course.write_checker("std::puts(\"debug\"); CHECK(test_runs().size() == 2);");
    const json report = course.check();
    CHECK(report.at("score") == 100);
    CHECK(contains(report.at("checks").dump(), R"("id":"own","max_score":10)"));
  }

  TEST_CASE("a mistake in the manifest, the driver or the solution is the author's") {
    const NewCourse course;
    SUBCASE("manifest") {
      course.edit("exercises/hw/lesson.toml", {"no_leaks", "no_leak"});
      course.expect_mistake("exercises/hw/lesson.toml:7", "Did you mean `no_leaks`?");
      CHECK(runner({"list", "--course", course.root()}).code == 0);
    }
    SUBCASE("driver") {
      course.edit("exercises/hw/driver.cu", {"in.randomize", "in.randomise"});
      course.expect_mistake("exercises/hw/driver.cu:9", "the driver does not compile");
    }
    SUBCASE("solution") {
      course.edit("solutions/hw/hw.cu", {"CUDA_CHECK(cudaFree(data));", ""});
      course.expect_mistake("solutions/hw/hw.cu:12", "never");
      CHECK(runner({"handout", "--course", course.root(), "--out", course.root() / "out"}).code ==
            1);
      CHECK(!fs::exists(course.root() / "out"));
    }
    SUBCASE("speed-up over a skeleton that does not work") {
      course.edit("exercises/hw/lesson.toml", {"no_leaks = true", "least_speedup = 2"});
      course.expect_mistake("exercises/hw/lesson.toml:7", "`against`");
    }
  }

  TEST_CASE(
      "a checker that does not compile, crashes, loops or fails the solution is the author's") {
    const NewCourse course;
    const std::vector<std::tuple<const char*, int, const char*>> checkers{
        {"\nunknown();", 4, "does not compile"},
        {"\n*static_cast<volatile int*>(nullptr) = 1;", 4, "crashed"},
        {"\nfor (volatile int i = 0;;) i = 1;", 4, "did not end in time"},
        {"fail(\"never\");", 2, "does not pass \"own\""}};
    for (const auto& [body, line, cause] : checkers) {
      course.write_checker(body);
      course.expect_mistake("exercises/hw/checker.cpp:" + std::to_string(line), cause);
    }
  }

  TEST_CASE("a skeleton that only leaks earns nothing") {
    const NewCourse course;
    write_file(course.root() / "exercises/hw/hw.cu",
               edited(read_file(course.answer()), {{"CUDA_CHECK(cudaFree(data));", ""}}));
    CHECK(contains(runner({"verify", "--course", course.root()}).out, "skeleton: fail, 0/100"));
  }

  TEST_CASE("in a handout, the slow version is not built with the student's files") {
    const NewCourse course("program");
    const std::string right = read_file(course.answer());
    write_file(course.root() / "exercises/hw/slow.cu",
               edited(right, {{"square<<<",
                               "for (int i = 0; i < 20; ++i) cudaMemcpy(data, numbers.data(), "
                               "bytes, cudaMemcpyDefault); square<<<"}}));
    course.edit("exercises/hw/lesson.toml",
                {"no_leaks = true", "least_speedup = 2\nagainst = \"slow.cu\""});
    const fs::path handout = course.root() / "out";
    REQUIRE(runner({"handout", "--course", course.root(), "--out", handout}).code == 0);
    const size_t kernel = right.find("__global__");
    const size_t main = right.find("int main");
    write_file(handout / "exercises/hw/kernel.cu", right.substr(kernel, main - kernel));
    write_file(
        handout / "exercises/hw/hw.cu",
        right.substr(0, kernel) + "__global__ void square(float*, int);\n" + right.substr(main));
    CHECK(runner({"check"}, no_toolkit, handout).code == 0);
  }

  TEST_CASE(
      "stray files are left out, and the skeleton stands in for files that were not handed in") {
    const NewCourse course("program");
    const std::string right = read_file(course.answer());
    const size_t kernel = right.find("__global__");
    const std::string kernels = right.substr(kernel, right.find("int main") - kernel);
    const std::string main = replace_all(right, kernels, "#include \"kernels.h\"\n");
    const Files skeleton{{"hw.cu", main},
                         {"kernels.h", "__global__ void square(float*, int);"},
                         {"kernels.cu", "__global__ void square(float*, int) {}"}};
    write_files(course.root() / "exercises/hw", skeleton);
    CHECK(contains(runner({"verify", "--course", course.root()}).out,
                   "kernels.h:1: students would not get"));
    course.edit("exercises/hw/lesson.toml",
                {"no_leaks = true", R"(more_files = ["kernels.cu", "kernels.h"])"});
    const auto score_of = [&](const Files& files) {
      const ScratchDir work;
      write_files(work.path(), files);
      return report_of({"check", "hw", "--course", course.root(), "--submission", work.path(),
                        "--sandbox", "--allow-weak-sandbox"})
          .at("score");
    };
    CHECK(score_of({{"kernels.cu", kernels}}) == 100);
    CHECK(score_of({{"hw.cu", right}}) == 100);
    CHECK(score_of({{"hw.cu", main}, {"kernels.cu", kernels}, {"kernels_old.cu", kernels}}) == 100);
    CHECK(score_of({{"hw.cu", main}, {"mine.cu", kernels}, {"other.cu", "broken"}}) == 100);
    CHECK(score_of({{"hw.cu", main}, {"mine.cu", "broken"}}) == 0);
    CHECK(score_of(skeleton) == 0);

    course.edit("exercises/hw/lesson.toml", {"hidden/numbers", "hidden/numbrs"});
    CHECK(contains(runner({"verify", "--course", course.root()}).out, "has no hidden/numbrs.txt"));
  }

  TEST_CASE("an answer left in the skeleton is not handed out") {
    const NewCourse course("program");
    write_file(course.root() / "exercises/hw/hw.cu", read_file(course.answer()));
    CHECK(
        contains(runner({"handout", "--course", course.root(), "--out", course.root() / "out"}).out,
                 "the skeleton passes"));
    CHECK(!fs::exists(course.root() / "out"));
  }

  TEST_CASE("a lesson of version 0.2.0 works as it is") {
    const Arguments command{"check", "zerocopy", "--course", "tests/stored/course-1"};
    CHECK(report_of(command + Arguments{"--solution"}).at("score") == 100);
    CHECK(report_of(
              command +
              Arguments{"--file", "tests/stored/course-1/exercises/zerocopy/original/zerocopy.cu"})
              .at("verdict") == "fail");
  }
}

}  // namespace course::test
