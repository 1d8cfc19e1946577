#include "grading/sheet_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <regex>
#include <set>

#include "grading/column_title.h"
#include "grading/sheet_text.h"
#include "support/error.h"
#include "support/text.h"

namespace course::grading {
namespace {

using Headers = std::set<std::string>;

// Moodle words its headers in the instructor's language. In others, columns are found by their
// places.
const Headers maximum_headers{"maximum grade", "scale", "bestwertung", "note maximale",
                              "calificacion maxima"};
const Headers identity_headers{"student",        "id",         "sis user id", "sis login id",
                               "integration id", "identifier", "id number",   "name",
                               "full name",      "login",      "username",    "email",
                               "email address"};
// These and the parts of a name can hold a word that is some other student's login.
const Headers shared_headers{"section", "status", "group", "marker"};
const Headers name_part_headers{"first name", "firstname", "last name", "lastname",
                                "surname",    "vorname",   "nachname",  "prenom",
                                "nom",        "nombre",    "apellido s"};
// Canvas writes the first, and instructors the others.
const Headers points_labels{"points possible", "possible points", "max points", "maximum points",
                            "max score",       "maximum grade",   "maximum",    "out of"};

class ColumnFinder {
 public:
  explicit ColumnFinder(const CsvFile& sheet) : sheet_(sheet) {}

  SheetColumns find(const std::string& wanted) {
    find_rows();
    if (found_.student_rows.empty()) throw UsageError("it has no rows of students");
    find_grade(wanted);
    const std::vector<size_t> ids = columns_named({"id"});
    if (!ids.empty() && !columns_named({"section", "sis user id", "sis login id"}).empty()) {
      found_.lms = "canvas";
      found_.id = ids[0];
    } else {
      find_moodle_columns();
      find_locked_rows();
    }
    found_.names = columns_where([&](size_t column) {
      return identity_headers.contains(plain_header(column)) ||
             (column < std::min<size_t>(found_.grade, 6) && !describes_students(column));
    });
    found_.name_parts = columns_named(name_part_headers);
    // In a language whose headers are not known, a name may take any two of the first cells.
    if (found_.name_parts.size() < 2)
      found_.name_parts =
          columns_where([&](size_t column) { return column < std::min<size_t>(found_.grade, 3); });
    found_.numbers = columns_where([&](size_t column) { return !describes_students(column); });
    found_.is_from_a_service = !found_.lms.empty() || !columns_named({"identifier"}).empty();
    return found_;
  }

 private:
  std::string header(size_t column) const {
    return sheet_.cell(found_.header_row, column).substr(0, 300);
  }
  std::string plain_header(size_t column) const { return plain_words(header(column)); }

  std::vector<size_t> columns_where(const std::function<bool(size_t)>& fits) const {
    std::vector<size_t> columns;
    for (size_t column = 0; column < sheet_.columns(found_.header_row); ++column) {
      if (fits(column)) columns.push_back(column);
    }
    return columns;
  }

  std::vector<size_t> columns_named(const Headers& names) const {
    return columns_where([&](size_t column) { return names.contains(plain_header(column)); });
  }

  size_t filled_cells(size_t row) const {
    size_t count = 0;
    for (size_t column = 0; column < sheet_.columns(row); ++column)
      count += sheet_.cell(row, column).empty() ? 0 : 1;
    return count;
  }

  bool describes_students(size_t column) const {
    const std::string name = plain_header(column);
    return identity_headers.contains(name) || name_part_headers.contains(name) ||
           shared_headers.contains(name);
  }

  void find_rows() {
    // A title, or Excel's "sep=;", may come first. The header is the first of the fullest rows.
    for (size_t row = 1; row < std::min<size_t>(sheet_.rows(), 10); ++row) {
      const size_t filled = filled_cells(found_.header_row);
      if (filled_cells(row) > filled && (filled <= 2 || filled_cells(row) >= 2 * filled))
        found_.header_row = row;
    }
    const std::vector<size_t> described =
        columns_where([&](size_t column) { return describes_students(column); });
    // Without such headers, a student's name is in one of the first two cells.
    const bool has_names =
        !columns_named(identity_headers).empty() || !columns_named(name_part_headers).empty();
    const std::vector<size_t> labels = has_names ? described : std::vector<size_t>{0, 1};
    for (size_t row = found_.header_row + 1; row < sheet_.rows(); ++row) {
      if (!found_.points_row && is_points_row(row)) {
        found_.points_row = row;
      } else if (std::ranges::any_of(
                     labels, [&](size_t column) { return !sheet_.cell(row, column).empty(); })) {
        found_.student_rows.push_back(row);
      }
    }
  }

  bool is_points_row(size_t row) const {
    return !columns_where([&](size_t column) {
              return points_labels.contains(plain_words(sheet_.cell(row, column)));
            }).empty();
  }

  /// The columns that fit by the strictest test that any column passes.
  std::vector<size_t> likely_columns(const std::string& wanted) const {
    using Test = std::function<bool(const std::string& header)>;
    const std::string words = plain_words(wanted);
    const std::vector<Test> by_shape{
        [](const std::string& header) {
          const ColumnTitle title(header);
          return title.suffix == ColumnTitle::Suffix::canvas_id ||
                 (title.is_moodles() && !title.is_moodles_total());
        },
        [](const std::string& header) { return ColumnTitle(header).is_just_grade(); }};
    const std::vector<Test> by_name{
        [&](const std::string& header) { return plain_words(header) == words; },
        [&](const std::string& header) { return plain_words(ColumnTitle(header).name) == words; },
        [&](const std::string& header) {
          // "Lab 1" is no part of "Lab 10".
          const bool ends_in_digit =
              !words.empty() && std::isdigit(static_cast<unsigned char>(words.back())) != 0;
          return contains(plain_words(header) + ' ', ends_in_digit ? words + ' ' : words);
        }};
    for (const Test& fits : wanted.empty() ? by_shape : by_name) {
      std::vector<size_t> columns =
          columns_where([&](size_t column) { return fits(header(column)); });
      if (!columns.empty()) return columns;
    }
    return {};
  }

  /// Moodle can export one item as points, as a percentage and as a letter.
  void prefer_points(std::vector<size_t>& columns) const {
    const auto is_same_item = [&](size_t column) {
      const ColumnTitle title(header(column));
      return title.is_moodles() && title.name == ColumnTitle(header(columns[0])).name;
    };
    if (columns.empty() || !std::ranges::all_of(columns, is_same_item)) return;
    std::vector<size_t> real = columns;
    std::erase_if(real, [&](size_t column) {
      return ColumnTitle(header(column)).suffix != ColumnTitle::Suffix::real;
    });
    columns = real.empty() ? std::vector{columns[0]} : real;
  }

  void find_grade(const std::string& wanted) {
    std::vector<size_t> likely = likely_columns(wanted);
    std::erase_if(likely, [&](size_t column) { return !takes_grades(column); });
    prefer_points(likely);
    if (likely.size() == 1) {
      found_.grade = likely[0];
      return;
    }
    if (likely.empty()) likely = columns_where([&](size_t column) { return takes_grades(column); });
    std::vector<std::string> headers;
    headers.reserve(likely.size());
    for (const size_t column : likely) headers.push_back('"' + header(column) + '"');
    throw UsageError(headers.empty()
                         ? "it has no column for grades"
                         : fmt::format("which column gets the grades? Name it with --column: {}.",
                                       join(headers, ", ")));
  }

  bool takes_grades(size_t column) const {
    // Canvas words "(read only)" in the instructor's language.
    const bool is_read_only =
        found_.points_row && sheet_.cell(*found_.points_row, column).starts_with('(');
    const ColumnTitle title(header(column));
    return !describes_students(column) && !is_read_only && !title.is_moodles_total() &&
           title.suffix != ColumnTitle::Suffix::feedback &&
           (column > 0 || !columns_named(identity_headers).empty());
  }

  /// Whether most students' cells in this column give one text, which is not empty.
  bool mostly_agree(size_t column, const std::regex& form) const {
    std::map<std::string, size_t> counts;
    for (const size_t row : found_.student_rows) {
      const std::string cell = sheet_.cell(row, column).substr(0, 100);
      std::smatch parts;
      if (std::regex_match(cell, parts, form) &&
          2 * ++counts[parts[1]] > found_.student_rows.size())
        return true;
    }
    return false;
  }

  /// In any language, a worksheet starts with "Participant 7", and has one maximum after its
  /// grades.
  void find_moodle_columns() {
    const std::vector<size_t> ids = columns_named({"identifier"});
    const std::vector<size_t> maxima = columns_named(maximum_headers);
    const size_t id = ids.empty() ? 0 : ids[0];
    const bool has_participants = mostly_agree(id, std::regex(R"((\D{4,})\d+)")) &&
                                  plain_header(id) != "login" && plain_header(id) != "username";
    if (!maxima.empty()) {
      found_.maximum = maxima[0];
    } else if (has_participants && sheet_.columns(found_.header_row) > found_.grade + 2 &&
               mostly_agree(found_.grade + 1, std::regex(R"(([\s\S]+))"))) {
      found_.maximum = found_.grade + 1;
    }
    if (!has_participants || !found_.maximum) return;
    found_.lms = "moodle";
    found_.id = id;
    if (const auto named = columns_named({"full name"}); !named.empty())
      found_.full_name = named[0];
  }

  /// In any language, "Grade can be changed" follows the maximum, or else the state of the marking
  /// workflow does, and then that.
  void find_locked_rows() {
    std::vector<size_t> columns = columns_named({"grade can be changed"});
    if (columns.empty() && found_.lms == "moodle" && found_.maximum &&
        plain_header(*found_.maximum) != "maximum grade")
      columns = {*found_.maximum + 1, *found_.maximum + 2};
    const std::string words_for_no =
        plain_words("No Nein Non Não Nee Nej Nei Nie Ne Ei Hayır Нет لا 否 いいえ 아니오");
    for (const size_t row : found_.student_rows) {
      if (std::ranges::any_of(columns, [&](size_t column) {
            return is_among(plain_words(sheet_.cell(row, column)), words_for_no);
          }))
        found_.locked_rows.push_back(row);
    }
  }

  const CsvFile& sheet_;
  SheetColumns found_;
};

}  // namespace

SheetColumns columns_of(const CsvFile& sheet, const std::string& wanted) {
  return ColumnFinder(sheet).find(wanted);
}

}  // namespace course::grading
