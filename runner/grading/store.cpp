#include "grading/store.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/printers.h"
#include "service/check.h"
#include "support/error.h"
#include "support/stored_fields.h"
#include "trace/names.h"

namespace course::grading {

// Found by nlohmann::json through the types' namespace.
void to_json(nlohmann::json& json, Status status) {
  json = std::string(name_in(status_names, status));
}

void from_json(const nlohmann::json& json, Status& status) {
  const auto known = value_in<Status>(status_names, json.get<std::string>());
  if (!known) throw std::invalid_argument("no such status");
  status = *known;
}

COURSE_STORED_FIELDS(Work, status, problem, path, source, result, is_copy, is_skeleton, headers)
COURSE_STORED_FIELDS(Student, name, id, lms, late, notes, doubts, work, other_id)
COURSE_STORED_FIELDS(ClassRecord, fingerprint, shard, shards, lessons, weights, max_scores, sandbox,
                     students, ignored, doubt_about_lessons, titles, files)
COURSE_STORED_FIELDS(Result, verdict, score, doubt, machine_failed, findings, report, html)

namespace {

void save_json(const fs::path& file, nlohmann::json json) {
  json["format"] = grades_format;
  replace_file(file, json.dump(1, ' ', true, nlohmann::json::error_handler_t::replace) + '\n');
}

// A field that a file lacks takes its default, and the default of a score is 0. These two functions
// keep damage from being read as that grade.
bool is_consistent(const Result& result) {
  const auto report = nlohmann::json::parse(result.report);
  return report.at("score") == result.score &&
         (result.verdict == "undecided" || report.at("verdict") == result.verdict);
}

bool is_consistent(const ClassRecord& record) {
  for (const std::string& lesson : record.lessons) {
    if (!record.weights.contains(lesson) || !record.max_scores.contains(lesson)) return false;
    for (const Student& student : record.students) {
      const auto work = student.work.find(lesson);
      if (work == student.work.end() ||
          (work->second.status == Status::found) == work->second.result.empty())
        return false;
    }
  }
  return !record.lessons.empty() && (record.shards > 1 || !record.students.empty());
}

template <class Stored>
std::optional<Stored> load_json(const fs::path& file) {
  if (!fs::exists(file)) return std::nullopt;
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    if (json.at("format").get<int>() > grades_format)
      throw UsageError(display_path(file) + " is from a later version of the runner");
    auto stored = json.get<Stored>();
    return is_consistent(stored) ? std::optional(std::move(stored)) : std::nullopt;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace

double max_total(const ClassRecord& record) {
  double total = 0;
  for (const auto& [lesson, weight] : record.weights)
    total += weight * record.max_scores.at(lesson);
  return total;
}

Result result_of(const Report& report) {
  Result result{verdict_name(report.is_score_final() ? report.verdict : Verdict::undecided),
                report.score()};
  for (const Finding& finding : report.findings) {
    const bool is_new = std::count(result.findings.begin(), result.findings.end(), finding.id) == 0;
    if (is_new && finding.severity != Severity::note) result.findings.push_back(finding.id);
  }
  if (!report.is_score_final()) result.doubt = reason_for_doubt(report);
  result.machine_failed = service::broke_down(report);
  result.report = print_json({report}, {});
  result.html = report_html(report);
  return result;
}

bool Store::was_used() const {
  std::error_code unreadable;
  return fs::exists(result_file("lock"), unreadable);
}

Descriptor Store::claim() const {
  for (const char* name :
       {"grades.csv", "class.json", "summary.html", "gradebook.csv", "feedback"}) {
    if (was_used() || !fs::exists(folder_ / name)) continue;
    throw UsageError(display_path(folder_ / name) +
                     " exists, and is not from an earlier run. Name another folder with --out.");
  }
  Descriptor held = try_lock_file(result_file("lock"));
  if (!held)
    throw UsageError(display_path(folder_) +
                     " is in use by another run. Give each run or shard a folder of its own.");
  return held;
}

void Store::save(const ClassRecord& record) const { save_json(folder_ / "class.json", record); }

ClassRecord Store::load_class() const {
  if (auto record = load_json<ClassRecord>(folder_ / "class.json")) return *record;
  throw UsageError(display_path(folder_) +
                   " has no whole class.json. Did `grade` run to its end there?");
}

void Store::save(const std::string& name, const Result& result) const {
  save_json(result_file(name), result);
}

std::optional<Result> Store::load(const std::string& name) const {
  return load_json<Result>(result_file(name));
}

}  // namespace course::grading
