// Each format against the rules of the service that reads it.
#include <regex>

#include "sample_class.h"

namespace course::test {
namespace {

constexpr const char* noisy_text =
    R"(puts("::error::forged\n  ::add-mask::x ##[error]y ##vso[z] ]]></system-out><b>\x1b[31m\x01\xff ``` [[ATTACHMENT|/x]]");)";

/// Lesson 3 is missing, and lesson 4 is slow and prints what a service might act on.
struct Repository {
  ScratchDir folder;

  Repository() {
    write_file(folder.path() / "a, b/pipeline.cu",
               replace_all(solution_with(", 0, stream>>>", ">>>"), "Lane lanes[2];",
                           noisy_text + std::string("Lane lanes[2];")));
    write_file(folder.path() / "config.toml",
               "lessons = ['lesson3', 'lesson4']\nweights.lesson4 = 0.5\n");
  }

  std::string check(const std::string& format, Environment environment = {}) const {
    environment.insert(no_toolkit.begin(), no_toolkit.end());
    const ProcessResult result =
        runner({"check", "--submission", ".", "--config", "config.toml", "--format", format},
               environment, folder.path());
    CHECK(result.code == 1);
    return result.out;
  }
};

template <class Number>
Number sum_of(const json& tests, const char* key) {
  Number sum = 0;
  for (const json& test : tests) sum += test.at(key).get<Number>();
  return sum;
}

}  // namespace

TEST_SUITE("ci-formats") {
  TEST_CASE("gradescope: weighted scores, and every output as plain text") {
    const json results = json::parse(Repository().check("gradescope"));
    CHECK(results.at("score") == 30);
    CHECK(sum_of<double>(results.at("tests"), "score") == 30);
    CHECK(sum_of<double>(results.at("tests"), "max_score") == 150);
    for (const char* key : {"output_format", "test_output_format", "test_name_format"})
      CHECK(results.at(key) == "text");
    CHECK(results.at("tests").at(0).at("output") == "no stream.cu was handed in");
    CHECK(results.at("tests").at(1).at("status") == "passed");

    const json doubt =
        json::parse(runner({"check", "lesson4", "--file", "tests/cases/lesson4_more/uses_thrust.cu",
                            "--format", "gradescope"})
                        .out);
    CHECK(doubt.at("extra_data").at("undecided") == true);
    CHECK(contains(doubt.at("output").dump(), "not final"));
  }

  TEST_CASE("classroom50: just the schema's fields, whole numbers, and the service's values back") {
    const json result = json::parse(Repository().check(
        "classroom50",
        {{"CLASSROOM", "cs1"}, {"SUBMISSION_TAG", "submit/7"}, {"COMMIT_URL", "c"}}));
    std::vector<std::string> keys;
    for (const auto& field : result.items()) keys.push_back(field.key());
    CHECK(join(keys, " ") ==
          "assignment assignment_type classroom commit datetime max-score owner release review "
          "schema score submission tests");
    CHECK(result.at("schema") == "classroom50/result/v1");
    CHECK(json{result.at("classroom"), result.at("submission"), result.at("review")} ==
          json{"cs1", "submit/7", "c"});
    CHECK(std::regex_match(result.at("datetime").get<std::string>(),
                           std::regex(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)")));
    CHECK(result.at("score") == 30);
    CHECK(result.at("max-score") == 150);
    CHECK(sum_of<int>(result.at("tests"), "score") == 30);
    for (const json& test : result.at("tests")) {
      CHECK((test.at("score").is_number_integer() && test.at("score") <= test.at("max-score") &&
             test.at("passed").is_boolean()));
    }
  }

  TEST_CASE("github: annotations on the student's lines, and no command of the student's") {
    const Repository repository;
    const fs::path summary = repository.folder.path() / "summary";
    write_file(summary, "earlier\n");
    const std::string log = repository.check(
        "github",
        {{"GITHUB_STEP_SUMMARY", summary}, {"GITHUB_WORKSPACE", repository.folder.path()}});
    std::vector<std::string> commands = split(log, '\n');
    std::erase_if(commands, [](const std::string& line) { return !trim(line).starts_with("::"); });
    REQUIRE(commands.size() == 2);
    CHECK(commands[0].ends_with("::no stream.cu was handed in"));
    CHECK(commands[1].starts_with(
        "::warning file=a%2C b/pipeline.cu,line=28,title=default-stream::this kernel is in the "
        "default stream%0A"));
    for (const char* command : {"##[", "##vso[", "\x1b"}) CHECK(!contains(log, command));
    CHECK(read_file(summary).starts_with("earlier\n## "));
    CHECK(contains(read_file(summary), "``````text\nlesson4"));
    CHECK(contains(read_file(summary), "\n  download  "));
  }

  TEST_CASE("the Gradescope bundle has its scripts at the root, and all that the build needs") {
    const ScratchDir folder;
    const fs::path bundle = folder.path() / "autograder.zip";
    CHECK(contains(runner({"gradescope", bundle, "--config", "templates/grading.toml"}).out,
                   "500 points"));
    CHECK(runner({"gradescope", bundle}).code == 2);
    REQUIRE(run_process({{"cmake", "-E", "tar", "xf", bundle}, {}, folder.path()}).succeeded());
    for (const char* script : {"setup.sh", "run_autograder"})
      CHECK(access((folder.path() / script).c_str(), X_OK) == 0);
    CHECK(contains(read_file(folder.path() / "grading.toml"), "lesson4 = 2"));
    const ProcessResult configured =
        run_process({{"cmake", "-S", folder.path() / "course", "-B", folder.path() / "build", "-G",
                      find_program("ninja") ? "Ninja" : "Unix Makefiles"}});
    CHECK_MESSAGE(configured.succeeded(), configured.err);
  }

  TEST_CASE("junit: well-formed, with a case for each check") {
    if (!find_program("xmllint")) skip_suite("xmllint");
    const Repository repository;
    const fs::path file = repository.folder.path() / "report.xml";
    write_file(file, repository.check("junit"));
    const auto value = [&](const std::string& path) {
      return std::string(trim(run_process({{"xmllint", "--xpath", path, file}}).out));
    };
    CHECK(value("count(/testsuites/testsuite/testcase)") == "8");
    CHECK(value("count(//testcase/failure) = sum(//@failures)") == "true");
    CHECK(value("count(//b)") == "0");
    CHECK(contains(value("string(//testsuite[2]/system-out)"), "</system-out><b>"));
    CHECK(contains(value("string(//testsuite[2]//failure)"), "pipeline.cu:28"));
    CHECK(!contains(read_file(file), "[[ATTACHMENT"));
  }
}

}  // namespace course::test
