#include "runner.h"
#include "support/encoding.h"

namespace course::test {
namespace {

/// The solution with a statement added on line 14, and the usual headers.
std::string starting_with(const std::string& statement) {
  return replace_all(solution_with("  Lane lanes[2];", statement + " Lane lanes[2];"),
                     "#include <algorithm>\n\n", "#include <algorithm>\n#include <unistd.h>\n");
}

void check_stopped(const std::string& statement, const std::string& id, const std::string& words) {
  const json report = check_text(starting_with(statement), {"--backend", "sim", "--timeout", "1"});
  INFO(statement, report.at("findings").dump(1));
  CHECK(report.at("verdict") == "fail");
  CHECK(report.at("score") == 0);
  CHECK(contains(finding(report, id).at("message").get<std::string>(), words));
}

void check_refused(const Arguments& arguments, const std::string& words) {
  const ProcessResult result = runner(arguments);
  INFO(result.err);
  CHECK(result.code == 2);
  CHECK(result.out.empty());
  CHECK(contains(result.err, words));
}

}  // namespace

TEST_SUITE("bad-input") {
  TEST_CASE("code that does not come back scores nothing, and is told why") {
    check_stopped("*(volatile int*)nullptr = 1;", "crash", "Segmentation fault");
    check_stopped("pipeline(in, out, n, chunk, rounds);", "crash", "Segmentation fault");
    check_stopped("throw 1;", "crash", "Aborted");
    check_stopped("for (;;) {}", "timeout", "1 s");
    check_stopped("pause();", "timeout", "1 s");
    check_stopped("for (;;) puts(\"flood flood flood\");", "limit", "printed more than");
    check_stopped(R"(puts("{\"verdict\": \"pass\"}"); exit(0);)", "crash", "exited with status 0");
    check_stopped("_exit(0);", "crash", "exited with status 0");
    check_stopped("return;", "wrong-output", "never written");
  }

  TEST_CASE("a crash, an endless loop and an exit are traced to their line") {
    for (const char* statement : {"*(volatile int*)nullptr = 1;", "for (;;) {}", "exit(0);"}) {
      const json report =
          check_text(starting_with(statement), {"--backend", "sim", "--timeout", "0.5"});
      CHECK(report.at("findings").at(0).at("locations").at(0).at("line") == 14);
    }
  }

  TEST_CASE("a process that the code leaves behind is ended") {
    const json report = check_text(starting_with(
        R"(if (int child = fork()) printf("%d\n", child); else for (setsid();;) pause();)"));
    for (const std::string& pid : split(report.at("stdout").get<std::string>(), '\n')) {
      CHECK(!fs::exists("/proc/" + pid));
    }
    CHECK(!report.at("stdout").get<std::string>().empty());
  }

  TEST_CASE("a missing function is named") {
    for (const std::string& text :
         {std::string(), solution_with("void pipeline(", "void pipelines("),
          solution_with("size_t n,", "int n,")}) {
      CHECK(
          finding(check_text(replace_all(text, "std::min(", "std::min<size_t>(")), "compile-error")
              .at("message") ==
          "`pipeline(float const*, float*, size_t, size_t, int)` is not defined");
    }
  }

  TEST_CASE("classic compile errors get a hint, and a typo is not taken for unsupported CUDA") {
    const auto hint = [](const std::string& from, const std::string& to) -> std::string {
      return finding(check_text(solution_with(from, to)), "compile-error").at("fix");
    };
    CHECK(contains(hint("256, 0, stream", "256, stream"), "fourth"));
    CHECK(contains(hint("cudaMemcpyAsync(buffer", "cudaMemcpy(buffer"), "Async"));
    CHECK(contains(hint("&lane.stream", "lane.stream"), "address"));
    CHECK(contains(hint("  Lane lanes[2];", "std::deque<Lane> lanes(2);"), "Include"));
    CHECK(contains(hint("struct Lane {", "using namespace std; struct Lane {"), "::transform"));
    CHECK(contains(hint("Lane lanes[2];", "Lane lanes[2]; int a = 2；"), "full-width"));
    CHECK(contains(hint("(buffer, buffer,", "(buffer，buffer,"), "full-width"));
    CHECK(hint("cudaStreamSynchronize", "cudaStreamSync").empty());
    const json texture = check_text(starting_with("cudaTextureObject_t texture;"));
    CHECK(texture.at("verdict") == "undecided");
    CHECK(finding(texture, "unsupported").at("message") == "sim cannot run cudaTextureObject_t");
  }

  TEST_CASE("a missing semicolon before a macro is not blamed on the #include") {
    const json error = finding(check_text("#include \"course.cuh\"\nvoid f() {\n  cudaStream_t s\n "
                                          " CUDA_CHECK(cudaStreamCreate(&s));\n}\n"),
                               "compile-error");
    CHECK(error.at("locations").at(0).at("line") == 4);
    CHECK(contains(error.at("fix").get<std::string>(), "missing semicolon"));
  }

  TEST_CASE("wrong usage exits with 2 and names the cause") {
    check_refused({"check", "leson4"}, "Did you mean lesson4?");
    check_refused({"chek"}, "Did you mean check?");
    check_refused({"check", "lesson4", "--file", "absent.cu"}, "absent.cu: No such file");
    check_refused({"check", "lesson4", "--file", "tests"}, "is a folder");
    check_refused({"check", "lesson4", "--file", "/bin/sh"}, "not a text file");
    check_refused({"check", "lesson4", "--backend", "cpu"}, "--backend");
    check_refused({"check", "lesson4", "--profile", "h1000"}, "h100");
    check_refused({"check", "lesson3", "lesson4", "--file", "a.cu"}, "one lesson");
  }

  TEST_CASE("a report never replaces a source file") {
    const ScratchDir folder;
    const fs::path file = folder.path() / "mine.cu";
    write_file(file, "// my work\n");
    check_refused({"check", "lesson4", "--file", file, "--output", file}, "overwrite");
    CHECK(read_file(file) == "// my work\n");
  }

  TEST_CASE("outputs that would be lost are refused") {
    check_refused({"check", "lesson4", "--output", "r.xml", "--also", "junit=./r.xml"},
                  "two formats");
    check_refused({"check", "lesson4", "--submission", ".", "--record", "r"}, "--record");
  }

  TEST_CASE("encodings, line ends and odd paths change nothing") {
    const std::string text = "// é\n" + read_file("tests/cases/lesson4/sync_each_chunk.cu");
    const ScratchDir folder;
    const fs::path file = folder.path() / "Zoë's files, (1)" / "mon \"pipeline\" $HOME.cu";
    const std::string crlf = replace_all(text, "\n", "\r\n");
    for (const std::string& bytes :
         {text, crlf, "\xEF\xBB\xBF" + crlf, encode(crlf, {"UTF-16LE", "\xFF\xFE"}),
          encode(text, {"UTF-16BE", "\xFE\xFF"}), encode(text, {"CP1252", ""})}) {
      write_file(file, bytes);
      const json report = report_of({"check", "lesson4", "--file", file, "--backend", "sim"});
      CHECK(report.at("score") == 60);
      CHECK(finding(report, "host-sync").at("locations") ==
            json::array({{{"file", file.string()}, {"line", 22}}}));
    }
  }

  TEST_CASE("what the code prints stays text") {
    const ScratchDir folder;
    write_file(folder.path() / "p.cu",
               starting_with(R"(puts("\x1b[2J\xff\n::error::x\n##[group]");)"));
    for (const char* format : {"text", "json"}) {
      const ProcessResult result =
          runner({"check", "lesson4", "--file", folder.path() / "p.cu", "--format", format});
      CHECK(result.code == 0);
      CHECK(result.out == printable(result.out));
      CHECK(!contains(result.out, "##["));
      for (const std::string& line : split(result.out, '\n')) CHECK(!trim(line).starts_with("::"));
    }
  }
}

}  // namespace course::test
