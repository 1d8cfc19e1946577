// Whatever the machine does, a right answer passes or is undecided.
#include "sample_class.h"

namespace course::test {
namespace {

const Arguments check_solution{"check", "lesson4", "--solution", "--format", "json"};

/// Checks that the report passes or names a fault of the machine, and returns its verdict.
std::string blameless_verdict(const ProcessResult& result) {
  INFO(result.out, result.err);
  REQUIRE(json::accept(result.out));
  const json report = json::parse(result.out);
  if (report.at("verdict") == "pass") return "pass";
  CHECK(report.at("verdict") == "undecided");
  CHECK(result.code == 3);
  CHECK(alarms(report) == std::vector<std::string>{"machine-fault"});
  return report.at("verdict");
}

/// A folder of programs that stand before the real ones on the PATH.
class Wrappers {
 public:
  /// The tool is killed whenever its arguments contain the words.
  void kill(const std::string& tool, const std::string& words) const {
    const fs::path real = find_program(tool).value_or("");
    write_file(folder_.path() / "bin" / tool, "#!/bin/sh\ncase \"$*\" in *" + shell_quoted(words) +
                                                  "*) kill -9 $$;; esac\nexec " +
                                                  shell_quoted(real) + " \"$@\"\n");
    make_executable(folder_.path() / "bin" / tool);
  }

  void repair(const std::string& tool) const { kill(tool, "no command has these words"); }

  Environment environment() const {
    return {{"CUDACXX", "none"},
            {"CXX", "g++"},
            {"COURSE_CACHE", folder_.path() / "cache"},
            {"PATH",
             (folder_.path() / "bin").string() + ':' + course::environment("PATH").value_or("")}};
  }

 private:
  ScratchDir folder_;
};

/// Runs the runner with a variable that names a new file system of this size.
ProcessResult with_small_disk(const std::string& variable, int kib, const Arguments& arguments) {
  const ScratchDir disk;
  const Arguments mounted{
      "unshare",  "--map-root-user",
      "--mount",  "sh",
      "-c",       R"(mount -t tmpfs -o "size=$1k" none "$2" && shift 2 && exec "$@")",
      "sh",       std::to_string(kib),
      disk.path()};
  if (!find_program("unshare") || !run_process({mounted + Arguments{"true"}}).succeeded())
    skip_suite("way to mount a small file system");
  return run_process({mounted + Arguments{runner_binary()} + arguments,
                      {{"CUDACXX", "none"}, {variable, disk.path()}}});
}

}  // namespace

TEST_SUITE("machine-faults") {
  TEST_CASE("a child that is killed at any stage leaves the verdict undecided") {
    const std::pair<const char*, const char*> stages[]{
        {"g++", "--version"},
        {"g++", "c++-header"},
        {"g++", "driver.cpp"},
        {"g++", "source0.cpp"},
        {"as", "source0.o"},
        {"g++", "-Wl,--wrap"},
        {find_program("ld.gold") ? "ld.gold" : "ld", "program"},
        {"addr2line", "program"}};
    for (const auto& stage : stages) {
      INFO(std::string(stage.first), " ", std::string(stage.second));
      const Wrappers tools;
      tools.kill(stage.first, stage.second);
      CHECK(blameless_verdict(runner(check_solution, tools.environment())) == "undecided");
      tools.repair(stage.first);
      CHECK(blameless_verdict(runner(check_solution, tools.environment())) == "pass");
    }
    for (const char* signal : {"9", "15"}) {
      const std::string killed =
          solution_with("// Drain:", std::string("raise(") + signal + "); //");
      CHECK(alarms(check_text("#include <csignal>\n" + killed)) ==
            std::vector<std::string>{"machine-fault"});
    }
  }

  TEST_CASE("a compiler that fails without a word is not taken for a compile error") {
    const ScratchDir folder;
    const fs::path compiler = folder.path() / "c++";
    write_file(compiler, "#!/bin/sh\ncase \"$*\" in *source0*) exit 1;; esac\nexec g++ \"$@\"\n");
    make_executable(compiler);
    CHECK(blameless_verdict(runner(check_solution, {{"CUDACXX", "none"}, {"CXX", compiler}})) ==
          "undecided");
  }

  TEST_CASE("code cannot pass its own error off as the machine's") {
    CHECK(alarms(check_text("#error No space left on device\n")) ==
          std::vector<std::string>{"compile-error"});
  }

  TEST_CASE("a damaged file in the cache is built again") {
    const ScratchDir cache;
    const Environment environment{{"CUDACXX", "none"}, {"COURSE_CACHE", cache.path()}};
    REQUIRE(runner(check_solution, environment).code == 0);
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(cache.path())) {
      const std::string name = entry.path().filename();
      if (name == "driver.o" || name == "answer" || name.starts_with("prelude"))
        files.push_back(entry);
    }
    REQUIRE(files.size() >= 4);
    const std::vector<std::function<void(const fs::path&)>> damages{
        [](const fs::path& file) { fs::resize_file(file, 0); },
        [](const fs::path& file) { fs::resize_file(file, fs::file_size(file) / 2); },
        [](const fs::path& file) { fs::remove(file); },
        [](const fs::path& file) { write_file(file, std::string(fs::file_size(file), 'x')); }};
    // Each damage goes to every other file in turn, and driver.o gets them all.
    for (size_t i = 0; i < damages.size(); ++i) {
      for (size_t j = 0; j < files.size(); ++j) {
        if (files[j].filename() == "driver.o" || (i + j) % 2 == 0) damages[i](files[j]);
      }
      CHECK(blameless_verdict(runner(check_solution, environment)) == "pass");
    }
  }

  TEST_CASE("grade flags a student whose compiler was killed, and a second run repairs it") {
    if (sandbox_problem()) skip_suite("Landlock");
    const ScratchDir folder;
    write_file(folder.path() / "class/ann/pipeline.cu",
               "#if 1\nint unused;\n#endif\n" + answer("two_streams"));
    const Wrappers tools;
    const Arguments command{"grade",     folder.path() / "class",
                            "--out",     folder.path() / "out",
                            "--lessons", "lesson4",
                            "--backend", "sim"};
    // Only a file with an #if is preprocessed, so the course's solution is spared.
    tools.kill("g++", "source0.ii");
    CHECK(runner(command, tools.environment()).code == 3);
    CHECK(grades_in(folder.path() / "out")["ann"]["lesson4"].empty());
    tools.repair("g++");
    CHECK(runner(command, tools.environment()).code == 0);
    CHECK(grades_in(folder.path() / "out")["ann"]["lesson4"] == "100");
  }

  TEST_CASE("every field of cudaDeviceProp can be used, with a note if it needs CUDA 12") {
    const json any = check_text(read_file("tests/cases/faults/lesson4_uses_unlisted_field.cu"));
    CHECK(any.at("score") == 100);
    CHECK(any.at("findings").empty());
    const json older = check_text(read_file("tests/cases/faults/lesson4_uses_cuda12_field.cu"));
    CHECK(older.at("score") == 100);
    CHECK(finding(older, "cuda-version").at("locations").at(0).at("line") == 5);
    for (const char* statement :
         {"cudaThreadSynchronize();",
          "int* p; cudaMallocManaged(&p, 4); cudaMemPrefetchAsync(p, 4, 0); cudaFree(p);"}) {
      CHECK(contains(
          finding(trace_text(std::string("int main() {") + statement + "}"), "cuda-version")
              .at("message")
              .get<std::string>(),
          "needs CUDA 12"));
    }
    CHECK(alarms(trace_text("int main() { cudaDeviceProp p{}; return p.maxBlockDimX; }")) ==
          std::vector<std::string>{"compile-error"});
  }
}

TEST_SUITE("full-disk") {
  TEST_CASE("a disk that fills at any stage of a check leaves the verdict undecided") {
    const std::map<std::string, std::vector<int>> sizes_in_kib{
        {"TMPDIR", {4, 8, 32, 64, 96, 128, 192, 256, 320, 384, 448, 512, 640, 1024, 4096}},
        {"COURSE_CACHE", {4, 16, 64, 4096, 16384, 131072}}};
    for (const auto& entry : sizes_in_kib) {
      std::vector<std::string> verdicts;
      for (const int kib : entry.second) {
        INFO(entry.first, " ", kib);
        verdicts.push_back(blameless_verdict(with_small_disk(entry.first, kib, check_solution)));
      }
      CHECK(verdicts.front() == "undecided");
      CHECK(verdicts.back() == "pass");
    }
    const ProcessResult traced = with_small_disk(
        "TMPDIR", 8, {"trace", "tests/cases/programs/result_read_early.cu", "--format", "json"});
    CHECK(blameless_verdict(traced) == "undecided");
    CHECK(contains(traced.err, "No space left on device"));
  }

  TEST_CASE("grade writes no zero on a full disk, and a second run repairs it") {
    if (sandbox_problem()) skip_suite("Landlock");
    for (const int kib : {16, 64, 256}) {
      const ScratchDir folder;
      write_file(folder.path() / "class/ann/pipeline.cu", answer("two_streams"));
      const Arguments command{"grade",     folder.path() / "class",
                              "--out",     folder.path() / "out",
                              "--lessons", "lesson4",
                              "--backend", "sim"};
      CHECK(with_small_disk("TMPDIR", kib, command).code == 3);
      if (fs::exists(folder.path() / "out/grades.csv"))
        CHECK(grades_in(folder.path() / "out")["ann"]["lesson4"].empty());
      CHECK(runner(command).code == 0);
      CHECK(grades_in(folder.path() / "out")["ann"]["lesson4"] == "100");
    }
  }
}

}  // namespace course::test
