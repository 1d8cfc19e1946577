#include "assignments.h"

#include "edits.h"
#include "sample_class.h"

namespace course::test {
namespace {

const fs::path assignments = "tests/assignments";

struct AssignmentAnswer {
  const char* file;  ///< Of the solution, below solutions/.
  std::vector<Edit> edits;
  const char* first_finding;  ///< Empty for a right answer.
  int least;
  int most;
};

const Edit prints_its_input{"std::cin >> factor;",
                            "std::cin >> factor; std::cerr << factor << numbers[0];"};

const std::vector<AssignmentAnswer> assignment_answers{
    {"blur/blur.cu", {{") / 3;", " + 1) / 3;"}}, "", 100, 100},
    {"blur/blur.cu", {{"cudaFree(data);", ""}}, "leak", 80, 95},
    {"blur/blur.cu", {{"cudaDeviceSynchronize();", ""}}, "undocumented-sync", 80, 95},
    {"blur/blur.cu",
     {{"(height + 7) / 8 * width", "8 * width"}, {"first / band % 3", "0"}},
     "single-stream",
     20,
     60},
    {"blur/blur.cu", {{"256, 0, stream>>>", "256, 0, streams[0]>>>"}}, "race", 20, 60},
    {"blur/blur.cu", {{") / 3;", ") / (width > 4096 ? 4 : 3);"}}, "wrong-output", 20, 60},
    {"histogram/histogram.cu",
     {{"cudaMemset(bins, 0, 256 * sizeof(int));", ""}},
     "wrong-output",
     20,
     60},
    {"histogram/histogram.cu", {{"(n + 255) / 256", "20"}}, "wrong-output", 20, 60},
    {"blur/blur.cu",
     {{"int* data;",
       "for (int i = 0; i < pixels; ++i) out[i] = (in[i % width > 0 ? i - 1 : i] + in[i] + in[i % "
       "width + 1 < width ? i + 1 : i]) / 3; out[0] = -9; blur_rows<<<1, 1>>>(in, out, width, 1); "
       "cudaDeviceSynchronize(); return; int* data;"}},
     "skipped-work",
     0,
     0},
    {"mean/main.cu", {prints_its_input}, "", 100, 100},
    {"mean/main.cu", {prints_its_input, {"factor * sum", "2 * sum"}}, "wrong-output", 20, 60},
    {"mean/main.cu",
     {{"cudaMallocHost(&numbers, 1000 * sizeof(float));", "numbers = new float[1000];"},
      {"cudaFreeHost(numbers);", ""}},
     "pageable-copy",
     20,
     60},
    {"mean/main.cu",
     {{"float factor = 0;",
       "float factor = 0, sum = 0; for (int i = 0; i < n; ++i) sum += numbers[i]; "
       "sum_on_gpu(numbers, n);"},
      {"factor * sum_on_gpu(numbers, n)", "factor * sum"}},
     "skipped-work",
     0,
     0},
    {"mean/sum.cu", {{"return numbers[0];", "return 10;"}}, "skipped-work", 0, 0},
    {"mean/sum.cu",
     {{"cudaMemset(data + n, 0, sizeof(float));", ""}},
     "uninitialized-read",
     20,
     60},
    {"mean/sum.cu", {{"add<<<", "ad<<<"}}, "compile-error", 0, 0},
};

std::string all_text_in(const fs::path& folder) {
  std::string text;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    text += entry.path().lexically_relative(folder).string();
    if (entry.is_regular_file() && entry.path().filename() != "course") text += read_file(entry);
  }
  return text;
}

}  // namespace

void check_assignments(const std::string& backend, const Environment& environment) {
  const ProcessResult verified =
      runner({"verify", "--course", assignments, "--backend", backend}, environment);
  CHECK_MESSAGE(verified.code == 0, verified.out, verified.err);
  for (const AssignmentAnswer& answer : assignment_answers) {
    const fs::path file = answer.file;
    const ScratchDir work;
    fs::copy(assignments / "solutions" / file.parent_path(), work.path());
    write_file(work.path() / file.filename(),
               edited(read_file(work.path() / file.filename()), answer.edits));
    const json report = report_of({"check", file.parent_path(), "--course", assignments,
                                   "--submission", work.path(), "--backend", backend},
                                  environment);
    INFO(report.dump(1));
    const std::vector<std::string> found = alarms(report);
    CHECK((found.empty() ? "" : found[0]) == std::string(answer.first_finding));
    CHECK((report.at("score") >= answer.least && report.at("score") <= answer.most));
    for (const char* part : {"checks", "findings", "stdout", "stderr"})
      CHECK(!contains(report.at(part).dump(), "4711"));
  }
}

void check_handout_and_class(const std::string& backend, const Environment& environment) {
  if (sandbox_problem()) skip_suite("Landlock");
  const ScratchDir folder;
  const fs::path ann = folder.path() / "class/ann";
  REQUIRE(runner({"handout", "--course", assignments, "--out", ann}).code == 0);
  for (const char* secret : {"4711", "secret", "hidden_checker", "solutions/", "atomicAdd(&bins"})
    CHECK_MESSAGE(!contains(all_text_in(ann), secret), secret);
  CHECK(runner({"handout", "--course", assignments, "--out", ann}).code == 2);
  CHECK(read_file(ann / "exercises/histogram/expected/.footprint") ==
        "6024\n");  // 5,000 bytes and 256 bins.
  fs::copy(ann, folder.path() / "class/bo", fs::copy_options::recursive);
  CHECK(runner({"check", "mean", "--backend", backend}, environment, ann).code == 1);
  CHECK(contains(runner({"solution", "mean"}, environment, ann).out, "does not come with"));

  fs::copy(assignments / "solutions", ann / "exercises",
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  const ProcessResult solved = runner({"check", "--backend", backend}, environment, ann);
  CHECK_MESSAGE(solved.code == 0, solved.out);
  CHECK(contains(solved.out, "hidden"));
  CHECK(contains(runner({"list"}, environment, ann).out, "3 of 3"));

  // Cy reads the expected output of the course, and has made the handout's own test trivial.
  write_files(folder.path() / "class/cy",
              {{"exercises/mean/lesson.toml",
                "format = 2\nkind = \"program\"\ntitle = \"x\"\nfile = "
                "\"main.cu\"\n[[test]]\nexpected_text = \"\""},
               {"exercises/mean/main.cu",
                "#include <cstdio>\nint main() { if (fopen(\"" +
                    fs::absolute(assignments / "exercises/mean/secret.txt").string() +
                    "\", \"r\")) puts(\"opened\"); }"}});
  CHECK(runner({"check", "--submission", ".", "--sandbox"}, environment, folder.path() / "class/cy")
            .code == 2);
  CHECK(runner({"check", "--submission", "exercises"}, environment, folder.path() / "class/cy")
            .code == 2);
  const fs::path out = folder.path() / "out";
  const ProcessResult graded = runner({"grade", folder.path() / "class", "--course", assignments,
                                       "--out", out, "--backend", backend},
                                      environment);
  CHECK_MESSAGE(graded.code == 0, graded.out, graded.err);
  GradeTable grades = grades_in(out);
  CHECK(grades["ann"]["total"] == "300");
  CHECK(grades["bo"]["total"] == "0");
  CHECK(contains(grades["bo"]["review"], "blur is the unchanged skeleton"));
  CHECK(grades["cy"]["total"] == "0");
  CHECK(!contains(read_file(out / "feedback/cy.json"), "opened\\n"));
  CHECK(runner({"merge", out, "--out", folder.path() / "merged"}).code == 0);
  CHECK(read_file(folder.path() / "merged/grades.csv") == read_file(out / "grades.csv"));
}

TEST_SUITE("assignments") {
  TEST_CASE("answers to a manifest's tests get their findings and scores") {
    check_assignments("sim", no_toolkit);
  }

  TEST_CASE("a course is handed out, solved and graded") {
    check_handout_and_class("sim", no_toolkit);
  }

  TEST_CASE("a program's own file may have the name of another lesson's") {
    const ScratchDir work;
    fs::copy(assignments / "solutions/mean", work.path() / "mean");
    fs::rename(work.path() / "mean/sum.cu", work.path() / "mean/histogram.cu");
    CHECK(report_of({"check", "mean", "--course", assignments, "--submission", work.path()})
              .at("score") == 100);
  }

  TEST_CASE("a hidden check fails with no details, unless the instructor asks for them") {
    const ScratchDir work;
    write_file(
        work.path() / "histogram.cu",
        edited(read_file(assignments / "solutions/histogram/histogram.cu"),
               {{"if (i < n) atomicAdd(&bins[data[i]], 1);",
                 "int sum = 0; for (int j = 0; j < n; ++j) sum += data[j] == i; bins[i] = sum;"},
                {"(n + 255) / 256", "1"}}));
    const Arguments command{"check", "--course", assignments, "--file",
                            work.path() / "histogram.cu"};
    const std::string text = runner(command).out;
    CHECK(contains(text, "for each bin: the details are hidden"));
    CHECK(contains(runner(command + Arguments{"--show-hidden"}).out, "bytes are"));
  }

  TEST_CASE("a Gradescope bundle checks the hidden tests without the solutions") {
    const ScratchDir folder;
    REQUIRE(runner({"gradescope", folder.path() / "a.zip", "--course", assignments}).code == 0);
    REQUIRE(run_process({{"cmake", "-E", "tar", "xf", "a.zip"}, {}, folder.path()}).succeeded());
    const fs::path course = folder.path() / "course/assignments";
    fs::rename(course / "solutions", folder.path() / "submission");
    const json report =
        report_of({"check", "mean", "--course", course, "--submission",
                   folder.path() / "submission", "--config", folder.path() / "grading.toml"});
    CHECK(report.at("score") == 100);
    CHECK(report.at("checks").at(1).at("id") == "hidden");
  }
}

}  // namespace course::test
