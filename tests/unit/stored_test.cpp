#include <doctest/doctest.h>

#include "course/progress.h"
#include "grading/store.h"
#include "support/error.h"
#include "support/text.h"

namespace course::grading {
namespace {

const std::string failed_check = "80f8e54c1a0ddd75f3402a820f0f95b1";

/// One of the files that version 0.2.0 stored, with `from` replaced.
std::string stored_with(const std::string& file, const std::string& from, const std::string& to) {
  const std::string text = read_file("tests/stored/" + file);
  REQUIRE(contains(text, from));
  return replace_all(text, from, to);
}

ClassRecord class_with(const std::string& from, const std::string& to) {
  const ScratchDir folder;
  write_file(folder.path() / "class.json", stored_with("grades-1/class.json", from, to));
  return Store(folder.path()).load_class();
}

std::optional<Result> result_with(const std::string& from, const std::string& to) {
  const ScratchDir folder;
  write_file(folder.path() / "checks/one",
             stored_with("grades-1/checks/" + failed_check, from, to));
  return Store(folder.path()).load("one");
}

/// Nothing if it is reported as damaged.
std::optional<Progress> progress_with(const std::string& from, const std::string& to) {
  const ScratchDir folder;
  const fs::path file = folder.path() / "progress.json";
  write_file(file, stored_with("workspace-1/.course/progress.json", from, to));
  bool damaged = false;
  Progress progress = ProgressFile(file, [&](const std::string&) { damaged = true; }).read();
  return damaged ? std::nullopt : std::optional(progress);
}

}  // namespace

TEST_CASE("a field that a stored file lacks takes its default") {
  const ClassRecord record = class_with("\"shards\": 1,", "");
  CHECK(record.shards == 1);
  CHECK(record.students.at(2).late);
  CHECK(!class_with("\"late\": true,", "").students.at(2).late);
  CHECK(result_with("\"machine_failed\": false,", "").value_or(Result{}).verdict == "fail");

  Progress progress = progress_with("\"quiz_right\"", "\"unknown\"").value_or(Progress{});
  CHECK(progress.lessons["lesson1"].quiz_right == -1);
  CHECK(progress.lessons["lesson3"].hints == 1);
}

TEST_CASE("a stored field of the wrong type is damage") {
  CHECK_THROWS_AS(class_with("\"late\": true", "\"late\": \"yes\""), UsageError);
  CHECK(!result_with("\"machine_failed\": false", "\"machine_failed\": null"));
  CHECK(!progress_with("\"hints\": 1", "\"hints\": \"one\""));
  CHECK(!progress_with("\"lead\": {", "\"lead\": 7, \"other\": {"));
}

TEST_CASE("a failure with an undecided check is not stored as a grade") {
  Report report;
  report.checks = {{"no leaks", Verdict::fail, 0, 10},
                   {"overlap", Verdict::undecided, 0, 40, "the GPU was busy"}};
  CHECK(result_of(report).verdict == "undecided");
  CHECK(result_of(report).doubt == "the GPU was busy");
  report.checks.pop_back();
  CHECK(result_of(report).verdict == "fail");
}

TEST_CASE("a default never stands for a grade") {
  CHECK(!result_with("\"verdict\": \"fail\"", "\"verdikt\": \"fail\""));
  CHECK(!result_with("\"score\": 0", "\"score\": 8"));
  for (const char* field : {"\"status\"", "\"work\"", "\"weights\"", "\"lessons\"", "\"students\""})
    CHECK_THROWS_AS(class_with(field, "\"lost\""), UsageError);
}

}  // namespace course::grading
