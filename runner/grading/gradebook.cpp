#include "grading/gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grading/column_title.h"
#include "grading/sheet_text.h"
#include "support/error.h"
#include "support/text.h"

namespace course::grading {
namespace {

/// "Doe, Jane" is "doejane" to Canvas, and "Jane Doe" elsewhere.
std::vector<std::string> spellings_of(const std::string& name) {
  std::vector<std::string> words = words_of(name);
  if (words.empty()) return {};
  const std::string as_written = join(words, "");
  std::sort(words.begin(), words.end());
  return {as_written, join(words, " ")};
}

/// Namesakes have their ids after their names.
std::string name_without_id(const Student& student) {
  return replace_all(student.name, " (" + student.id + ')', "");
}

std::string digits_in(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isdigit(c) == 0; });
  return text;
}

/// The last comma or point is the decimal mark, as Canvas reads it.
std::optional<double> number_in(std::string text) {
  std::erase(text, '%');
  if (digits_in(text).empty() || text.find_first_not_of("0123456789,. ") != std::string::npos)
    return std::nullopt;
  const size_t mark = std::min(text.find_last_of(",."), text.size());
  const std::string plain = digits_in(text.substr(0, mark)) + '.' + digits_in(text.substr(mark));
  return std::strtod(plain.c_str(), nullptr);
}

bool may_lack_a_left_out_file(const Grades& grades) {
  return !(grades.student->notes.empty() && grades.student->doubts.empty()) &&
         std::any_of(grades.outcomes.begin(), grades.outcomes.end(),
                     [](const auto& entry) { return entry.second == "missing"; });
}

}  // namespace

Gradebook::Gradebook(const fs::path& file, const std::string& column)
    : file_(file), is_column_named_(!column.empty()), sheet_(file) {
  try {
    columns_ = columns_of(sheet_, column);
  } catch (const UsageError& error) {
    refuse(error.what());
  }
  for (const size_t row : columns_.student_rows) names_[row] = names_in(row);
}

void Gradebook::refuse(const std::string& why) const {
  throw UsageError(fmt::format("{}: {}", file_.string(), why));
}

void Gradebook::check_fit(const ClassRecord& record) const {
  if (!record.doubt_about_lessons.empty())
    refuse("it was not filled in. " + record.doubt_about_lessons);
  if (!is_column_named_ && !ColumnTitle(header()).fits(record.lessons)) {
    refuse(
        fmt::format("its only column of grades is \"{}\", which may not be meant for {}. If it is, "
                    "name it with --column. If not, export a sheet that has the right assignment.",
                    header(), listed(record.lessons)));
  }
}

std::vector<std::string> Gradebook::names_in(size_t row) const {
  std::vector<std::string> texts;
  for (const size_t first : columns_.name_parts) {
    for (const size_t second : columns_.name_parts) {
      if (first != second)
        texts.push_back(sheet_.cell(row, first) + ' ' + sheet_.cell(row, second));
    }
  }
  for (const size_t column : columns_.names) {
    const std::string text = sheet_.cell(row, column);
    texts.insert(texts.end(), {text, text.substr(0, text.find('@'))});
  }
  std::vector<std::string> names;
  for (const std::string& text : texts) {
    for (const std::string& spelling : spellings_of(text)) names.push_back(spelling);
  }
  return names;
}

std::string Gradebook::id_in(size_t row) const {
  return columns_.id ? digits_in(sheet_.cell(row, *columns_.id)) : "";
}

bool Gradebook::has_name(size_t row, const std::string& name) const {
  const std::vector<std::string>& names = names_.at(row);
  const std::vector<std::string> spellings = spellings_of(name);
  return std::ranges::find_first_of(names, spellings) != names.end();
}

std::vector<size_t> Gradebook::canvas_rows_of(const Student& student) const {
  const auto rows_with = [&](const std::string& id) {
    std::vector<size_t> rows = columns_.student_rows;
    std::erase_if(rows, [&](size_t row) { return id.empty() || id_in(row) != id; });
    return rows;
  };
  std::vector<size_t> rows = rows_with(student.id);
  const std::vector<size_t> others = rows_with(student.other_id);
  if (rows.empty() || others.empty()) return rows;

  // The sheet has the ids of both readings of the file's name. Only a person's row has that name.
  const std::string name = name_without_id(student);
  const bool is_group = name.ends_with('_' + student.other_id);
  const bool is_confirmed =
      is_group ? !has_name(others[0], name.substr(0, name.rfind('_'))) : has_name(rows[0], name);
  if (!is_confirmed) rows.push_back(others[0]);
  return rows;
}

std::vector<size_t> Gradebook::rows_of(const Student& student) const {
  const bool goes_by_id = !student.id.empty() && student.lms == columns_.lms && columns_.id;
  if (goes_by_id && columns_.lms == "canvas") return canvas_rows_of(student);
  const std::string name = name_without_id(student);
  const std::vector<std::string> spellings = spellings_of(name);
  const std::string letters = join(words_of(name), "");
  std::vector<size_t> rows;
  for (const auto& [row, names] : names_) {
    bool matches = std::ranges::find_first_of(names, spellings) != names.end();
    if (goes_by_id) {
      // Moodle names a group's folder by the group's number, which may be some participant's too.
      const auto is_in_name = [&, at = row](size_t column) {
        std::string own = join(words_of(sheet_.cell(at, column)), "");
        own.erase(own.find_last_not_of("0123456789") + 1);
        return !own.empty() && contains(letters, own);
      };
      matches = id_in(row) == student.id &&
                (matches || is_in_name(*columns_.id) || is_in_name(columns_.full_name));
    }
    if (matches) rows.push_back(row);
  }
  return rows;
}

/// 0 where the sheet grades on a scale, or by no points.
double Gradebook::maximum_for(size_t row, double max_total) const {
  if (header().ends_with("(Percentage)")) return 100;
  const std::string maximum = columns_.points_row
                                  ? sheet_.cell(*columns_.points_row, columns_.grade)
                              : columns_.maximum ? sheet_.cell(row, *columns_.maximum)
                                                 : "";
  return maximum.empty() && !columns_.maximum ? max_total : number_in(maximum).value_or(0);
}

std::optional<std::string> Gradebook::objection_to(const Grades& grades, size_t row) const {
  const std::string present = sheet_.cell(row, columns_.grade);
  if (!grades.total) return "you have to decide their totals";
  if (may_lack_a_left_out_file(grades)) return "something that they handed in was not used";
  if (!present.empty() && present != "-" && !number_in(present))
    return "the sheet excuses them, or has other text there";
  if (maximum_for(row, 1) == 0) return "the sheet's maximum is no number of points";
  return std::nullopt;
}

std::vector<std::string> Gradebook::fill(const std::vector<Grades>& grades, double max_total) {
  std::map<size_t, std::vector<const Grades*>> claims;
  std::map<std::string, std::vector<std::string>> left_out;
  std::set<size_t> fitted;
  for (const Grades& own : grades) {
    const std::vector<size_t> rows = rows_of(*own.student);
    fitted.insert(rows.begin(), rows.end());
    if (rows.size() == 1) claims[rows[0]].push_back(&own);
    if (rows.size() != 1)
      left_out[rows.empty() ? "they have no row" : "they fit several rows"].push_back(
          own.student->name);
  }
  size_t filled = 0;
  double out_of = max_total;
  std::vector<std::string> replaced;
  for (const auto& [row, claimants] : claims) {
    const Grades& own = *claimants[0];
    const std::optional<std::string> objection =
        claimants.size() > 1 ? "they fit the same row" : objection_to(own, row);
    if (objection) {
      for (const Grades* each : claimants) left_out[*objection].push_back(each->student->name);
      continue;
    }
    out_of = maximum_for(row, max_total);
    const std::string score = score_text(max_total > 0 ? *own.total / max_total * out_of : 0);
    const std::string present = sheet_.cell(row, columns_.grade);
    if (number_in(present) && number_in(present) != number_in(score))
      replaced.push_back(fmt::format("{} (was {})", own.student->name, present));
    sheet_.set(row, columns_.grade, replace_all(score, ".", std::string(1, columns_.decimal_mark)));
    ++filled;
  }
  std::vector<std::string> remarks{
      fmt::format("gradebook.csv has {} under \"{}\", out of {}. {} had no submission.",
                  counted(filled, "new grade"), header(), score_text(out_of),
                  counted(names_.size() - fitted.size(), "row"))};
  if (!replaced.empty())
    remarks.push_back(fmt::format("These had another grade: {}.", join(replaced, ", ")));
  for (const auto& [why, names] : left_out)
    remarks.push_back(fmt::format("Not entered, because {}: {}.", why, join(names, ", ")));
  return remarks;
}

}  // namespace course::grading
