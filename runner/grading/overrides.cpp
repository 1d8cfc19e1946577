#include "grading/overrides.h"

#include <fmt/format.h>

#include <algorithm>

#include "grading/class_lookup.h"
#include "grading/sheet_text.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/text.h"
#include "support/unicode.h"

namespace course::grading {
namespace {

constexpr size_t longest_reason = 5000;

double score_in(const std::string& cell, const std::string& lesson, const ClassRecord& record) {
  const std::string text = plain_characters(cell.substr(0, 100));
  // A lesson that only an earlier run graded is tested when it is graded again.
  const bool is_graded = record.max_scores.contains(lesson);
  const double most = is_graded ? record.max_scores.at(lesson) : 1e6;
  const std::optional<double> score = number_in(text);
  if (!score || (text.ends_with('%') && most != 100)) {
    throw UsageError(fmt::format("the score \"{}\" is not a number of points from 0 to {}", text,
                                 score_text(most)));
  }
  if (*score < 0 || *score > most)
    throw UsageError(fmt::format("the score {} is not from 0 to {}", text, score_text(most)));
  const double with_point = number_in(text, '.').value_or(0);
  const double with_comma = number_in(text, ',').value_or(0);
  if (is_graded && with_point != with_comma && std::max(with_point, with_comma) <= most) {
    throw UsageError(fmt::format("the score {} could be {} or {}. Write one of these.", text,
                                 score_text(with_point), score_text(with_comma)));
  }
  return *score == 0 ? 0 : *score;  // Never -0.
}

/// Changes when the student hands in something else for the lesson.
std::string state_of(const Student& student, const std::string& lesson) {
  std::set<std::string> attempts;
  for (const Work* work : attempts_at(student, lesson)) attempts.insert(identity_of(*work));
  return fingerprint(join({attempts.begin(), attempts.end()}, "\n"));
}

void check_reason(const std::string& reason) {
  if (reason.size() > longest_reason)
    throw UsageError(fmt::format("the reason is over {} bytes long", with_commas(longest_reason)));
  if (!reason.empty() && reason.size() <= 2 && is_whole_number(reason)) {
    throw UsageError(
        fmt::format("the reason is only \"{}\", as if a comma had split the score. Write the score "
                    "with a point, or the reason in words.",
                    reason));
  }
}

struct OverrideRow {
  std::vector<size_t> numbers;  ///< A row may be there twice.
  const Student* student;
  std::string typed_name;
  std::string lesson;
  Override value;

  /// Changes with any of its cells, but not with how a spreadsheet saves them.
  std::string key() const {
    return fingerprint(fmt::format("{}\n{}\n{}\n{}", plain_words(typed_name), lesson,
                                   score_text(value.score), plain_words(value.reason)));
  }
};

class OverrideTable {
 public:
  OverrideTable(const Store& store, const ClassRecord& record)
      : states(store.load_overridden_work()),
        store_(store),
        table_(store.folder() / overrides_file,
               {student_column(),
                lesson_column(true),
                {"score", {"override", "new score", "new grade", "final score", "points", "grade"}},
                {"reason", {"comment", "note"}, false}}) {
    std::optional<ClassLookup> lookup;  // Most classes have no row, and need none.
    table_.for_each_row([&](size_t number, const Table::Cells& cells) {
      if (!lookup) lookup.emplace(record);
      const Student* student = lookup->student(cells.at("student"));
      if (student == nullptr) return;
      const std::string lesson = lookup->lesson(cells.at("lesson"));
      const Override value{score_in(cells.at("score"), lesson, record),
                           replace_all(cells.at("reason"), "\r\n", "\n")};
      add(number, {{}, student, cells.at("student"), lesson, value});
    });
  }

  void put(OverrideRow row, const std::string& state) {
    const StudentLesson key{row.student->name, row.lesson};
    std::optional<size_t> number;
    if (rows.contains(key)) number = rows.at(key).numbers.front();
    erase(key, 1);
    table_.put(number, {{"student", row.typed_name},
                        {"lesson", row.lesson},
                        {"score", score_text(row.value.score)},
                        {"reason", row.value.reason}});
    states[row.key()] = state;
    rows[key] = std::move(row);
  }

  void erase(const StudentLesson& key, size_t rows_to_keep = 0) {
    if (!rows.contains(key)) return;
    const std::vector<size_t>& numbers = rows.at(key).numbers;
    for (size_t i = rows_to_keep; i < numbers.size(); ++i) table_.erase(numbers[i]);
    rows.erase(key);
  }

  /// Forgets the states of rows that are gone.
  void save_states() const {
    std::map<std::string, std::string> kept;
    for (const auto& entry : rows) {
      if (const auto state = states.find(entry.second.key()); state != states.end())
        kept.insert(*state);
    }
    if (kept != store_.load_overridden_work()) store_.save_overridden_work(kept);
  }

  void save() const {
    table_.save();
    save_states();
  }

  std::map<StudentLesson, OverrideRow> rows;
  std::map<std::string, std::string> states;  ///< Of the work that each row is for, by its key.

 private:
  void add(size_t number, const OverrideRow& row) {
    check_reason(row.value.reason);
    OverrideRow& first = rows.try_emplace({row.student->name, row.lesson}, row).first->second;
    if (!first.value.agrees_with(row.value)) {
      throw UsageError(fmt::format("row {} has another override of {} for {}. Keep one of them.",
                                   first.numbers.front(), row.lesson, row.student->name));
    }
    first.numbers.push_back(number);
  }

  const Store& store_;
  Table table_;
};

}  // namespace

Overrides read_overrides(const Store& store, const ClassRecord& record) {
  const OverrideTable table(store, record);
  Overrides overrides;
  for (const auto& [key, row] : table.rows) {
    const auto state = table.states.find(row.key());
    overrides[key] = row.value;
    overrides[key].is_outdated =
        state != table.states.end() && state->second != state_of(*row.student, row.lesson);
  }
  return overrides;
}

void note_overridden_work(const Store& store, const ClassRecord& record, const ClassRecord& seen) {
  OverrideTable table(store, record);
  std::map<std::string, const Student*> before;
  for (const Student& student : seen.students) before[student.name] = &student;
  for (const auto& [key, row] : table.rows) {
    const bool was_seen =
        before.contains(key.first) && before[key.first]->work.contains(row.lesson);
    table.states.try_emplace(row.key(),
                             state_of(was_seen ? *before[key.first] : *row.student, row.lesson));
  }
  fs::exists(store.folder() / overrides_file) ? table.save_states() : table.save();
}

void set_override(const Store& store, const ClassRecord& record, const StudentLesson& key,
                  const std::string& score, const std::string& reason) {
  OverrideTable table(store, record);
  const ClassLookup lookup(record);
  const Student& student = *lookup.student(key.first);
  const std::string lesson = lookup.lesson(key.second);
  const std::string text = printable(trim(replace_all(reason, "\r\n", "\n")));
  check_reason(text);
  const Override value{score_in(std::string(trim(score)), lesson, record), text};
  table.put({{}, &student, student.name, lesson, value}, state_of(student, lesson));
  table.save();
}

void remove_override(const Store& store, const ClassRecord& record, const StudentLesson& key) {
  OverrideTable table(store, record);
  table.erase(key);
  table.save();
}

std::vector<std::string> copy_overrides(const Store& from, const ClassRecord& part, const Store& to,
                                        const ClassRecord& record) {
  const OverrideTable source(from, record);
  if (source.rows.empty()) return {};
  OverrideTable table(to, record);
  const ClassLookup seen(part);
  std::vector<std::string> remarks;
  bool has_changed = false;
  for (const auto& [key, row] : source.rows) {
    if (!table.rows.contains(key)) {
      const Student* student = seen.find_student(row.typed_name);
      const auto state = source.states.find(row.key());
      table.put(row, state != source.states.end()
                         ? state->second
                         : state_of(student != nullptr ? *student : *row.student, row.lesson));
      has_changed = true;
    } else if (!table.rows.at(key).value.agrees_with(row.value)) {
      remarks.push_back(
          fmt::format("{}, row {} was not used, because {} has another override of {} for {}.",
                      display_path(from.folder() / overrides_file), row.numbers.front(),
                      display_path(to.folder() / overrides_file), key.second, key.first));
    }
  }
  if (has_changed) table.save();
  return remarks;
}

}  // namespace course::grading
