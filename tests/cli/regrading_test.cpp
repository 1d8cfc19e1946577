// What must never become a final grade.
#include <csignal>
#include <fstream>
#include <sstream>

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
                     variables, at("")});
    REQUIRE_MESSAGE(result.code == 0, result.err);
    CHECK(grades_in(at("out"))["ann"]["lesson4"] == "100");
    return contains(result.err, "1 of 1 file checked");
  }

  Environment variables = no_toolkit;

 private:
  ScratchDir scratch_;
};

/// Kills the workers whose request names this folder, unless they check the course's solution.
void kill_workers_for(const fs::path& out) {
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const std::string process = entry.path().filename();
    std::string line;
    std::getline(std::ifstream(entry.path() / "cmdline"), line);
    const Arguments words = split(line, '\0');
    if (std::isdigit(process[0]) == 0 || words.size() != 3 || words[1] != "check-worker") continue;
    std::ostringstream request;
    request << std::ifstream(words[2]).rdbuf();
    if (contains(request.str(), out.string()) &&
        !contains(request.str(), read_file(solution_of("lesson4"))))
      kill(std::stoi(process), SIGKILL);
  }
}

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

  TEST_CASE("a killed worker, a damaged result and a full disk give no zero, and are repaired") {
    if (sandbox_problem()) skip_suite("Landlock");
    const ScratchDir folder;
    const fs::path submissions = folder.path() / "class";
    const fs::path out = folder.path() / "out";
    write_file(submissions / "ann/pipeline.cu", answer("two_streams"));
    const Arguments command{runner_binary(), "grade", submissions, "--out",  out,
                            "--backend",     "sim",   "--lessons", "lesson4"};
    const auto expect_repair = [&] {
      CHECK(grade(submissions, out).code == 0);
      CHECK(grades_in(out)["ann"]["total"] == "100");
    };

    Command disturbed{command, no_toolkit};
    disturbed.while_waiting = [&] { kill_workers_for(out); };
    const ProcessResult killed = run_process(disturbed);
    CHECK(killed.code == 3);
    CHECK(contains(killed.out, "broke down for 1 student"));
    CHECK(grades_in(out)["ann"]["lesson4"] + grades_in(out)["ann"]["total"] == "");
    CHECK(contains(grades_in(out)["ann"]["review"], "undecided"));
    expect_repair();

    const json stored = json::parse(read_file(out / "class.json")).at("students").at(0);
    const fs::path result =
        out / "checks" / stored.at("work").at("lesson4").at("result").get<std::string>();
    const std::string whole = read_file(result);
    for (const std::string& damaged : {whole.substr(0, 100), std::string(R"({"format": 1})"),
                                       replace_all(whole, "\"score\": 100", "\"score\": 0")}) {
      write_file(result, damaged);
      CHECK(runner({"merge", out, "--out", folder.path() / "merged"}).code == 2);
      expect_repair();
    }

    // Past this limit on a file's size, writing fails as it does on a full disk.
    const std::string feedback = read_file(out / "feedback/ann.html");
    const ProcessResult full = run_process(
        {Arguments{"sh", "-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"} + command,
         no_toolkit});
    CHECK(full.code == 3);
    CHECK_MESSAGE(contains(full.err, "cannot write"), full.err);
    CHECK(grades_in(out)["ann"]["total"] == "100");
    CHECK(read_file(out / "feedback/ann.html") == feedback);
    expect_repair();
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
