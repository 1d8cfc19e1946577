#include "grading/feedback.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/json_text.h"
#include "report/printers.h"
#include "support/encoding.h"
#include "support/language.h"
#include "trace/names.h"

namespace course::grading {
namespace {

constexpr int feedback_schema = 1;

Json number_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

/// Most files are as the last run wrote them, and reading one is quicker than replacing it.
void update_file(const fs::path& file, const std::string& content) {
  if (!fs::exists(file) || read_file(file) != content) replace_file(file, content);
}

class Feedback {
 public:
  Feedback(const ClassRecord& record, const Grades& grades, const Store& store)
      : record_(record), grades_(grades), student_(*grades.student), store_(store) {}

  void write() const {
    Json reports = Json::array();
    std::string html = heading();
    for (const std::string& lesson : record_.lessons) {
      const LessonGrade& grade = grades_.lessons.at(lesson);
      const AttemptGrade* counted = grade.counted_attempt();
      const Work& work = counted != nullptr ? *counted->work : student_.work.at(lesson);
      const Result result = result_for(record_, lesson, work, store_);
      html += result.html;
      reports.push_back(Json::parse(result.report));
      reports.back()["submission"] = submission_json(lesson, work);
    }
    const Json json{{"schema", feedback_schema},
                    {"student", student_.name},
                    {"id", student_.id},
                    {"late", grades_.is_late},
                    {"total", number_or_null(grades_.total)},
                    {"max_total", max_total(record_)},
                    {"notes", student_.notes},
                    {"reports", reports}};
    const fs::path folder = store_.folder() / "feedback";
    replace_file(folder / (grades_.feedback + ".json"), json_text(json, 2) + '\n');
    replace_file(folder / (grades_.feedback + ".html"),
                 html_page(tr("Feedback for {}", student_.name), html));
  }

 private:
  std::string heading() const {
    std::string html =
        "<article>" + html_element("h1", student_.name) +
        html_element("p", grades_.total ? tr("Total: {} of {}", score_text(*grades_.total),
                                             score_text(max_total(record_)))
                                        : tr("Your instructor has yet to decide the total."));
    for (const std::string& note : student_.notes) html += html_element("p", note);
    for (const std::string& lesson : record_.lessons) html += explanation_html(lesson);
    return html + "</article>\n";
  }

  /// Nothing if the lesson's report says it all.
  std::string explanation_html(const std::string& lesson) const {
    const LessonGrade& grade = grades_.lessons.at(lesson);
    if (grade.explanation.empty()) return "";
    const std::string title = tr(record_.titles.at(lesson));
    std::string html =
        html_element("h2", grade.score ? tr("{}: {} of {}", title, score_text(*grade.score),
                                            record_.max_scores.at(lesson))
                                       : tr("{}: not decided yet", title));
    for (const std::string& sentence : grade.explanation) html += html_element("p", sentence);
    if (!grade.attempts.empty() &&
        (grade.override || grade.score != grade.attempts[grade.counted].outcome.score))
      html +=
          html_element("p", tr("The report below gives the points of the automatic check alone."));
    if (grade.attempts.size() < 2) return html;
    html += "<table class=\"summary\">\n<tr>";
    for (const std::string& heading :
         {tr("attempt"), tr("handed in"), tr("points"), tr("after any penalty")})
      html += html_element("th", heading);
    html += "</tr>\n";
    for (const AttemptGrade& attempt : grade.attempts) {
      const UnixTime received = attempt.work->received;
      html += fmt::format(
          "<tr><td>{}</td><td>{}{}</td><td>{}</td><td>{}</td></tr>\n", attempt.work->number,
          received != 0 ? time_text(received, record_.policy.time_zone)
                        : markup_escaped(tr("time not known")),
          attempt.lateness.is_late ? ' ' + html_element("small", tr("late")) : "",
          attempt.outcome.verdict != "undecided" ? std::to_string(attempt.outcome.score) : "?",
          attempt.score ? score_text(*attempt.score) : "?");
    }
    return html + "</table>\n";
  }

  Json submission_json(const std::string& lesson, const Work& work) const {
    const LessonGrade& grade = grades_.lessons.at(lesson);
    Json attempts = Json::array();
    for (const AttemptGrade& attempt : grade.attempts) {
      attempts.push_back(
          {{"number", attempt.work->number},
           {"counts", attempt.work == &work},
           {"received", time_json(attempt.work->received)},
           {"late", attempt.lateness.is_late},
           {"penalty_percent", number_or_null(attempt.lateness.percent)},
           {"verdict", attempt.outcome.verdict},
           {"score", number_or_null(attempt.score)},
           {"source", write_attempt(lesson, *attempt.work, grade.attempts.size() > 1)}});
    }
    return {{"status", std::string(name_in(status_names, work.status))},
            {"file", work.status == Status::found ? Json(work.path) : Json()},
            {"weight", record_.weights.at(lesson)},
            {"score", number_or_null(grade.score)},
            {"override", grade.override ? Json{{"score", grade.override->score},
                                               {"reason", grade.override->reason}}
                                        : Json()},
            {"deadline", time_json(grade.deadline)},
            {"explanation", grade.explanation},
            {"attempts", attempts}};
  }

  Json time_json(UnixTime time) const {
    return time != 0 ? Json(time_text(time, record_.policy.time_zone)) : Json();
  }

  /// Returns the path of the exercise from the store's folder, or null if its text was not kept.
  Json write_attempt(const std::string& lesson, const Work& work, bool needs_report) const {
    if (work.status != Status::found) return {};
    fs::path folder =
        fs::path("attempts") / grades_.feedback / lesson / std::to_string(work.number);
    if (needs_report) {
      update_file(store_.folder() / (folder.string() + ".html"),
                  html_page(tr("Attempt {} by {}", work.number, student_.name),
                            result_for(record_, lesson, work, store_).html));
    }
    const std::map<std::string, std::string> files =
        store_.files_of(work, record_.files.at(lesson));
    if (files.empty()) return {};
    // A header that is included as "../name" must stay inside the attempt's folder too.
    std::ptrdiff_t depth = 0;
    for (const auto& file : files) {
      const fs::path place = file.first;
      depth = std::max(depth, std::count(place.begin(), place.end(), fs::path("..")));
    }
    for (; depth > 0; --depth) folder /= "in";
    for (const auto& [place, text] : files)
      update_file(store_.folder() / (folder / place).lexically_normal(), text);
    return (folder / record_.files.at(lesson)).string();
  }

  const ClassRecord& record_;
  const Grades& grades_;
  const Student& student_;
  const Store& store_;
};

}  // namespace

void write_feedback(const ClassRecord& record, const Grades& grades, const Store& store) {
  Feedback(record, grades, store).write();
}

}  // namespace course::grading
