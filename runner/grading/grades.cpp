#include "grading/grades.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/encoding.h"
#include "support/language.h"
#include "support/text.h"
#include "trace/names.h"

namespace course::grading {
namespace {

/// The name, if it is safe on any file system and in a shell's pattern. If not, a likeness of it
/// with a mark that keeps it apart from the others.
std::string file_stem(const std::string& name, bool has_a_twin) {
  std::string stem;
  const std::string plain = printable(name);
  for (std::string_view rest = plain; !rest.empty() && stem.size() < 100;) {
    const std::string_view before = rest;
    const char32_t c = take_character(rest);
    const bool safe = c > 127 || std::isalnum(static_cast<int>(c)) != 0 ||
                      (!stem.empty() && contains(" _-.()", before.substr(0, 1)));
    stem += safe ? before.substr(0, before.size() - rest.size()) : "_";
  }
  return stem == name && !has_a_twin ? stem : stem + '-' + fingerprint(name).substr(0, 8);
}

double after_penalty(double score, double percent) {
  return std::round(score * (100 - percent)) / 100;
}

AttemptGrade grade_of(const Work& work, const Outcome& outcome, const Lateness& lateness) {
  AttemptGrade grade{&work, outcome, lateness};
  if (outcome.verdict != "undecided" && (lateness.percent || outcome.score == 0))
    grade.score = after_penalty(outcome.score, lateness.percent.value_or(0));
  return grade;
}

/// An attempt without a score ranks as high as it could, so that the grade then stays undecided.
std::tuple<double, bool, bool> merit_of(const AttemptGrade& attempt, int max_score) {
  const int most = attempt.outcome.verdict == "undecided" ? max_score : attempt.outcome.score;
  return {attempt.score.value_or(after_penalty(most, attempt.lateness.percent.value_or(0))),
          attempt.score.has_value(), !attempt.lateness.is_late};
}

/// A whole workspace that was handed in for one lesson has the skeletons of the others. So a
/// skeleton counts only if there is nothing else.
size_t attempt_that_counts(const std::vector<AttemptGrade>& attempts, AttemptRule rule,
                           int max_score) {
  const auto rank = [&](const AttemptGrade& attempt) {
    return std::tuple(
        !attempt.work->is_skeleton,
        rule == AttemptRule::latest_on_time && !attempt.lateness.is_late,
        rule == AttemptRule::best ? merit_of(attempt, max_score) : std::tuple(0.0, false, false));
  };
  size_t counted = 0;
  for (size_t i = 1; i < attempts.size(); ++i) {
    if (rank(attempts[i]) >= rank(attempts[counted])) counted = i;
  }
  return counted;
}

std::string lateness_text(const AttemptGrade& attempt) {
  const Lateness& lateness = attempt.lateness;
  std::string late =
      lateness.minutes > 0 ? tr("late by {}", minutes_text(lateness.minutes)) : tr("late");
  if (!attempt.score || lateness.percent.value_or(0) <= 0) return late;
  // TRANSLATORS: For example, "late by 2 hours, so 10% is taken off its 85 points".
  return tr("{}, so {}% is taken off its {}", late, score_text(lateness.percent.value_or(0)),
            tr_counted(attempt.outcome.score, "{} point", "{} points"));
}

class StudentGrader {
 public:
  StudentGrader(const Student& student, const ClassRecord& record, const Decisions& decisions,
                const Outcomes& outcomes)
      : student_(student),
        record_(record),
        decisions_(decisions),
        outcomes_(outcomes),
        grades_{&student} {}

  Grades run(bool is_on_roster) {
    grades_.total = 0;
    bool has_work = false;
    for (const std::string& lesson : record_.lessons) {
      LessonGrade& grade = grades_.lessons[lesson] = grade_for(lesson);
      explain(lesson, grade);
      review(lesson, grade);
      has_work = has_work || grade.outcome != "missing";
      if (!grade.score) grades_.total.reset();
      if (grade.score && grades_.total) *grades_.total += record_.weights.at(lesson) * *grade.score;
    }
    if (student_.is_absent) note("handed in nothing");
    if (!is_on_roster) flag("fits no row of the roster, or several");
    for (const std::string& text : student_.notes) flag(text);
    for (const std::string& text : student_.doubts) flag(text);
    grades_.needs_a_look = grades_.needs_a_look || (!has_work && !student_.is_absent);
    return std::move(grades_);
  }

 private:
  LessonGrade grade_for(const std::string& lesson) const {
    const UnixTime extension = decisions_.extensions.of(student_, lesson);
    LessonGrade grade{.score = 0,
                      .outcome = "missing",
                      .deadline = deadline_for(record_.policy, lesson, extension)};
    for (const Work* work : attempts_at(student_, lesson)) {
      grade.attempts.push_back(grade_of(*work, outcomes_.of(*work),
                                        lateness_of(*work, record_.policy, lesson, extension)));
    }
    if (!grade.attempts.empty()) {
      grade.counted = attempt_that_counts(grade.attempts, record_.policy.attempt,
                                          record_.max_scores.at(lesson));
      const AttemptGrade& attempt = grade.attempts[grade.counted];
      grade.score = attempt.score;
      grade.outcome = attempt.work->status != Status::found
                          ? std::string(name_in(status_names, attempt.work->status))
                      : attempt.score ? attempt.outcome.verdict
                                      : "undecided";
    }
    if (const auto found = decisions_.overrides.find({student_.name, lesson});
        found != decisions_.overrides.end()) {
      grade.override = found->second;
      grade.score = found->second.score;
      grade.outcome = "overridden";
    }
    return grade;
  }

  void explain(const std::string& lesson, LessonGrade& grade) const {
    std::vector<std::string>& sentences = grade.explanation;
    if (grade.override) {
      const std::string score = score_text(grade.override->score);
      sentences.push_back(
          grade.override->reason.empty()
              ? tr("Your instructor set the score to {}.", score)
              : tr("Your instructor set the score to {}: {}", score, grade.override->reason));
    }
    if (grade.deadline != deadline_for(record_.policy, lesson, 0))
      sentences.push_back(tr("Your deadline was extended to {}.",
                             time_text(grade.deadline, record_.policy.time_zone)));
    const AttemptGrade* attempt = grade.counted_attempt();
    if (attempt == nullptr || grade.override) return;
    if (grade.attempts.size() > 1) {
      const AttemptRule rule = record_.policy.attempt;
      const bool is_latest_on_time =
          rule == AttemptRule::latest_on_time && !attempt->lateness.is_late;
      const int number = attempt->work->number;
      sentences.push_back(
          rule == AttemptRule::best ? tr("Attempt {} counts, because it is the best.", number)
          : is_latest_on_time
              ? tr("Attempt {} counts, because it is the latest that was on time.", number)
              : tr("Attempt {} counts, because it is the latest.", number));
    }
    if (grade.attempts.back().work->is_skeleton && attempt != &grade.attempts.back())
      sentences.push_back(
          tr("The last attempt is the unchanged skeleton, so an earlier one counts."));
    if (attempt->lateness.is_late) {
      // TRANSLATORS: This is about homework. For example, "The work was late by 2 hours."
      sentences.push_back(tr("The work was {}.", lateness_text(*attempt)));
    }
  }

  /// These notes are for the instructor, and go into grades.csv.
  void review(const std::string& lesson, const LessonGrade& grade) {
    const LanguageScope english(english_language());
    const AttemptGrade* attempt = grade.counted_attempt();
    // Version 0.2.0 marked missing work too.
    grades_.is_late =
        grades_.is_late ||
        (attempt != nullptr ? attempt->lateness.is_late : student_.work.at(lesson).is_marked_late);
    if (attempt != nullptr) {
      for (const std::string& id : attempt->outcome.findings)
        grades_.findings.emplace_back(lesson, id);
    }
    if (grade.override) return review_override(lesson, *grade.override, attempt);
    if (attempt != nullptr) return review_attempt(lesson, grade, *attempt);
    if (!student_.is_absent)
      note(fmt::format("{} missing: {}", lesson, student_.work.at(lesson).problem));
  }

  void review_override(const std::string& lesson, const Override& override,
                       const AttemptGrade* attempt) {
    const std::string own = attempt == nullptr ? "missing"
                            : attempt->score   ? score_text(*attempt->score)
                                               : "undecided";
    note(fmt::format("{} overridden, in place of {}{}{}", lesson, own,
                     override.reason.empty() ? "" : ": ", override.reason));
    if (override.is_outdated)
      flag(lesson +
           " changed after the override, which still counts until you edit or remove its row");
  }

  void review_attempt(const std::string& lesson, const LessonGrade& grade,
                      const AttemptGrade& attempt) {
    const Work& work = *attempt.work;
    grades_.machine_failed = grades_.machine_failed || attempt.outcome.machine_failed;
    if (attempt.outcome.is_waiting) {
      note(lesson + " is waiting for its check");
    } else if (attempt.outcome.verdict == "undecided") {
      flag(fmt::format("{} {}: {}", lesson, grade.outcome, attempt.outcome.doubt));
    } else if (!attempt.score) {
      flag(fmt::format("{} undecided: it earns {} and is marked late, and the penalty needs {}",
                       lesson, attempt.outcome.score,
                       grade.deadline == 0 ? "a deadline in the settings"
                                           : "its time, from --times or --received"));
    } else if (attempt.outcome.lacks_an_included_file) {
      flag(lesson + " does not compile, because a file that it includes was not found");
    }
    if (attempt.lateness.minutes > 0 || (attempt.score && attempt.lateness.percent > 0))
      note(lesson + " is " + lateness_text(attempt));
    review_time(lesson, grade, attempt);
    if (grade.attempts.size() > 1)
      note(fmt::format("{} has {} attempts, and attempt {} counts", lesson, grade.attempts.size(),
                       work.number));
    if (work.is_skeleton) flag(lesson + " is the unchanged skeleton");
    if (work.is_copy) flag(lesson + " may be a copy of the published solution");
  }

  /// Flags work that may be on time, or late, only through a mistake in the instructor's lists.
  void review_time(const std::string& lesson, const LessonGrade& grade,
                   const AttemptGrade& attempt) {
    const Work& work = *attempt.work;
    const UnixTime usual = deadline_for(record_.policy, lesson, 0);
    if (work.is_marked_late && work.received != 0 && work.received < usual)
      flag(lesson + " is marked late by Canvas, but counts as on time by the time that you gave");
    const auto is_late = [](const AttemptGrade& other) { return other.lateness.is_late; };
    if (work.received == 0 && !is_late(attempt) &&
        std::any_of(grade.attempts.data(), &attempt, is_late))
      flag(lesson + " has no time and counts as on time, although an earlier attempt was late");
    if (const UnixTime extension = decisions_.extensions.of(student_, lesson);
        is_late(attempt) && extension != 0 && extension < usual)
      flag(lesson + " has an extension that ends before the usual deadline, and so has no effect");
  }

  void note(const std::string& text) { grades_.review.push_back(text); }

  void flag(const std::string& text) {
    note(text);
    grades_.needs_a_look = true;
  }

  const Student& student_;
  const ClassRecord& record_;
  const Decisions& decisions_;
  const Outcomes& outcomes_;
  Grades grades_;
};

}  // namespace

Decisions read_decisions(const Store& store, const ClassRecord& record) {
  return {read_overrides(store, record), read_extensions(store, record)};
}

std::vector<Grades> grades_of(const ClassRecord& record, const Decisions& decisions,
                              const Outcomes& outcomes) {
  std::map<std::string, int> alike;  // As a file system that ignores case sees them.
  for (const Student& student : record.students) ++alike[lower_case(student.name)];
  std::set<std::string> roster_ids;
  for (const RosterEntry& entry : record.roster) roster_ids.insert(entry.id);
  std::vector<Grades> all;
  for (const Student& student : record.students) {
    const bool is_on_roster = roster_ids.empty() || roster_ids.contains(student.roster_id);
    all.push_back(StudentGrader(student, record, decisions, outcomes).run(is_on_roster));
    all.back().feedback = file_stem(student.name, alike[lower_case(student.name)] > 1);
  }
  return all;
}

}  // namespace course::grading
