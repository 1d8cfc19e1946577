// Lateness, attempts and overrides, on results that are made up.
#include "grading/grades.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "grading/attempts.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/text.h"

namespace course::grading {
namespace {

/// A class of two with one lesson, which is due in the night after the clocks in Paris go back.
class MadeUpTerm {
 public:
  MadeUpTerm() {
    record.students = {{"Zoë Müller", "101"}, {"bo"}};
    for (Student& student : record.students) student.work["lesson4"] = missing_work("pipeline.cu");
    record.policy = {.time_zone = "Europe/Paris", .percent_per_day = 10, .most_percent = 50};
    record.policy.deadlines["lesson4"] = time_at("2026-10-25 23:59");
  }

  static UnixTime time_at(const std::string& text) {
    return text.empty() ? 0 : parse_time(text, "Europe/Paris", BareDate::refused);
  }

  /// The first student's. A score of -1 is undecided.
  void hand_in(int score, const std::string& time, Work work = {}) {
    work.status = Status::found;
    work.source = work.result = "score" + std::to_string(score);
    work.received = time_at(time);
    outcomes_.save(work.result, {score < 0 ? "undecided" : "fail", std::max(score, 0)});
    add_attempt(record.students[0], "lesson4", work);
  }

  Grades grades() const { return grades_of(record, read_decisions(store, record), outcomes_)[0]; }
  double score() const { return grades().lessons.at("lesson4").score.value_or(-1); }

  /// The first student's score and reason with this file, or why it is refused.
  std::string with(const char* file, const std::string& bytes) const {
    write_file(store.folder() / file, bytes);
    try {
      const LessonGrade grade = grades().lessons.at("lesson4");
      return fmt::format("{} {}", grade.score.value_or(-1),
                         grade.override.value_or(Override{}).reason);
    } catch (const UsageError& error) {
      return error.what();
    }
  }

  ScratchDir folder;
  Store store{folder.path()};
  ClassRecord record{
      .lessons = {"lesson4"}, .weights = {{"lesson4", 1}}, .max_scores = {{"lesson4", 100}}};

 private:
  Outcomes outcomes_{store};
};

}  // namespace

TEST_CASE("the penalty grows with each day begun after the deadline's minute") {
  const auto score_at = [](const char* time, double grace_minutes = 0) {
    MadeUpTerm term;
    term.record.policy.grace_minutes = grace_minutes;
    term.hand_in(85, time);
    CHECK(term.grades().is_late == (term.score() < 85));
    return term.score();
  };
  CHECK(score_at("2026-10-25 23:59:59") == 85);
  CHECK(score_at("2026-10-25 22:59 UTC") == 85);
  CHECK(score_at("2026-10-25 23:00 UTC") == 76.5);
  CHECK(score_at("2026-10-25 18:00 America/Chicago") == 76.5);
  CHECK(score_at("2026-10-26 23:59") == 76.5);
  CHECK(score_at("2026-10-27 00:00") == 68);
  CHECK(score_at("2026-12-01 12:00") == 42.5);
  CHECK(score_at("2026-10-26 00:14", 15) == 85);
  CHECK(score_at("2026-10-26 00:15", 15) == 76.5);
  CHECK(score_at("") == 85);
}

TEST_CASE("a late mark without a time gets a penalty only if that is certain") {
  MadeUpTerm term;
  term.hand_in(80, "", {.is_marked_late = true});
  CHECK(term.score() == -1);
  CHECK(contains(term.grades().review.at(0), "--times"));
  term.record.policy = {.percent = 25};
  CHECK(term.score() == 60);
  CHECK(term.with(extensions_file, "student,deadline\n101,2026-10-30 12:00 UTC") == "-1 ");
  term.record.policy = {};
  CHECK(term.score() == 80);
  CHECK(term.grades().is_late);
}

TEST_CASE("an extension moves one student's deadline, and an ambiguous date is refused") {
  MadeUpTerm term;
  term.hand_in(100, "2026-10-28 20:00");
  const auto with = [&](const std::string& rows) {
    return term.with(extensions_file, "student,lesson,deadline\n" + rows);
  };
  CHECK(with("bo,lesson4,2026-10-28") == "70 ");
  CHECK(with("zoe muller,lesson4,2026-10-28") == "100 ");
  CHECK(with("101,,27.10.2026 23:59") == "90 ");
  CHECK(with("101,lesson4,2026-10-01") == "70 ");
  CHECK(contains(with("bo,,2026-11-01\n101,lesson4,11/02/2026"),
                 "row 3: the date in \"11/02/2026\" is ambiguous"));
  CHECK(contains(with("101,lesson4,2026-10-25 02:30"), "row 2"));
  CHECK(contains(with("101,lesson4,"), "row 2"));
}

TEST_CASE("the rule says which attempt counts") {
  MadeUpTerm term;
  const auto scores = [&] {
    std::string text;
    for (const AttemptRule rule :
         {AttemptRule::latest, AttemptRule::best, AttemptRule::latest_on_time}) {
      term.record.policy.attempt = rule;
      text += score_text(term.score()) + ' ';
    }
    return text;
  };
  term.hand_in(100, "2026-10-28 09:00");
  CHECK(scores() == "70 70 70 ");
  term.hand_in(60, "2026-10-24 09:00");
  term.hand_in(80, "2026-10-23 09:00");
  CHECK(scores() == "70 80 60 ");
  term.hand_in(-1, "2026-11-20 09:00");
  CHECK(scores() == "-1 80 60 ");
  term.record.policy.most_percent = 10;
  term.record.policy.percent_per_day = 1;
  CHECK(scores() == "-1 97 60 ");
  term.hand_in(-1, "2026-10-20 09:00");
  CHECK(scores() == "97 -1 60 ");
}

TEST_CASE("a skeleton replaces no answer, and a file that cannot be used lasts until the next") {
  MadeUpTerm term;
  term.hand_in(90, "");
  term.hand_in(0, "", {.is_skeleton = true});
  CHECK(term.score() == 90);
  add_attempt(term.record.students[0], "lesson4", {Status::ambiguous, "there are 2 files"});
  add_attempt(term.record.students[0], "lesson4", missing_work("pipeline.cu"));
  CHECK(term.score() == -1);
  term.hand_in(90, "");
  CHECK(term.score() == 90);
}

TEST_CASE("the same text again is no later than it was, but the same batch can correct its time") {
  MadeUpTerm term;
  term.hand_in(100, "2026-10-26 09:00", {.batch = "first"});
  term.hand_in(100, "2026-10-29 09:00", {.batch = "second"});
  CHECK(term.score() == 90);
  term.hand_in(100, "2026-10-27 09:00", {.batch = "first"});
  CHECK(term.score() == 80);
  CHECK(term.grades().lessons.at("lesson4").attempts.size() == 1);

  term.hand_in(50, "2026-10-27 10:00", {.batch = "third"});
  term.hand_in(100, "2026-10-28 09:00", {.has_own_time = true, .batch = "fourth"});
  CHECK(term.score() == 70);
  CHECK(term.grades().lessons.at("lesson4").attempts.size() == 3);
}

TEST_CASE("overrides read the same however a spreadsheet saved them") {
  MadeUpTerm term;
  term.hand_in(-1, "2026-10-28 09:00");
  const std::string clean =
      "student,lesson,score,reason\nZoë Müller,lesson4,87.5,\"Thrust, très bien\"\n";
  for (const std::string& bytes :
       {clean, "\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n"), encode(clean, {"CP1252"}),
        encode(clean, {"UTF-16LE", "\xFF\xFE"}), "Appeals,,,\n\n" + clean + ",,,\n",
        std::string(
            "Reason;Score ;Student;Lesson;Who\nThrust, très bien;87,50; 101,0 ;Lesson 4;me"),
        std::string(
            "student\tlesson\tscore\treason\nMÜLLER, Zoe\tlesson4\t87.5%\tThrust, très bien")}) {
    CHECK(term.with(overrides_file, bytes) == "87.5 Thrust, très bien");
  }
}

TEST_CASE("a mistake in the overrides is named with its row") {
  const MadeUpTerm term;
  for (const auto& [row, words] :
       std::map<std::string, std::string>{{"boo,lesson4,5,", "no student \"boo\""},
                                          {",lesson4,5,", "names no student"},
                                          {"101,lesson3,5,", "not among the graded lessons"},
                                          {"101,lesson4,101,", "not from 0 to 100"},
                                          {"101,lesson4,-1,", "not from 0 to 100"},
                                          {"101,lesson4,nan,", "not a number"},
                                          {"101,lesson4,,", "not a number"},
                                          {"101,lesson4,87,5,Appeal", "more cells"},
                                          {"bo,lesson4,6,", "row 2 has another override"}}) {
    const std::string message =
        term.with(overrides_file, "student,lesson,score,reason\nbo,lesson4,5,\n" + row);
    CHECK_MESSAGE((contains(message, "overrides.csv, row 3: ") && contains(message, words)),
                  message);
  }
}

TEST_CASE("a score that can be read in two ways is refused only if both are possible") {
  MadeUpTerm term;
  const auto with = [&](const std::string& score) {
    return term.with(overrides_file, "student;lesson;score\nZoë Müller;lesson4;" + score);
  };
  CHECK(with("1,000") == with("1"));
  term.record.max_scores["lesson4"] = 2000;
  CHECK(contains(with("1,000"), "could be 1000 or 1."));
  CHECK(contains(with("1.500"), "could be 1.5 or 1500."));
  CHECK(with("1,000.5") == with("1000,5"));
  CHECK(with("1000").starts_with("1000 "));
}

TEST_CASE("setting an override keeps the other rows and columns, and text stays text") {
  const MadeUpTerm term;
  term.with(overrides_file, "student;lesson;score;reason;by\nbo;lesson4;5;Why;TA\n");
  const StudentLesson key{"Zoë Müller", "lesson4"};
  set_override(term.store, term.record, key, "70", "first");
  set_override(term.store, term.record, key, " 72,5 ", "=1+1;\"x\"\nmore");
  CHECK_THROWS_AS(set_override(term.store, term.record, key, "200", ""), UsageError);
  CHECK(term.score() == 72.5);
  CHECK(read_overrides(term.store, term.record).at(key).reason == "=1+1;\"x\"\nmore");
  CHECK(contains(read_file(term.store.folder() / overrides_file), ";\"'=1+1"));
  remove_override(term.store, term.record, key);
  CHECK(read_file(term.store.folder() / overrides_file) ==
        "student;lesson;score;reason;by\nbo;lesson4;5;Why;TA\n");
}

}  // namespace course::grading
