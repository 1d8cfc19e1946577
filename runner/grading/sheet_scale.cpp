#include "grading/sheet_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grading/column_title.h"
#include "grading/sheet_text.h"
#include "support/error.h"
#include "support/text.h"

namespace course::grading {
namespace {

class ScaleFinder {
 public:
  ScaleFinder(const CsvFile& sheet, const SheetColumns& columns, const SheetOptions& options)
      : sheet_(sheet), columns_(columns), options_(options), title_(header_of(columns.grade)) {}

  SheetScale find() {
    found_.decimal_mark = options_.decimal_mark ? options_.decimal_mark : shown_decimal_mark();
    read_stated_maxima();
    require_points();
    if (found_.maxima.empty()) {
      if (const std::optional<double> maximum =
              options_.out_of ? options_.out_of : unstated_maximum()) {
        for (const size_t row : columns_.student_rows) found_.maxima[row] = *maximum;
      }
    }
    if (!found_.decimal_mark) found_.decimal_mark = safe_decimal_mark();
    return found_;
  }

 private:
  using Suffix = ColumnTitle::Suffix;

  std::string header_of(size_t column) const { return sheet_.cell(columns_.header_row, column); }

  [[noreturn]] void refuse(const std::string& why) const {
    throw UsageError(fmt::format("the column \"{}\" {}", header_of(columns_.grade), why));
  }

  std::string maximum_cell(size_t row) const {
    if (columns_.maximum) return sheet_.cell(row, *columns_.maximum);
    return columns_.points_row ? sheet_.cell(*columns_.points_row, columns_.grade) : "";
  }

  /// The maxima are asked first, then the column's own grades, and then the other numbers.
  std::optional<char> shown_decimal_mark() const {
    std::vector<std::set<char>> marks(3);
    const auto count = [&](size_t rank, const std::string& cell) {
      if (const std::optional<char> mark = decimal_mark_in(cell)) marks[rank].insert(*mark);
    };
    for (const size_t row : columns_.student_rows) {
      count(0, maximum_cell(row));
      count(1, sheet_.cell(row, columns_.grade));
    }
    for (size_t row = columns_.header_row + 1; row < sheet_.rows(); ++row) {
      for (const size_t column : columns_.numbers) count(2, sheet_.cell(row, column));
    }
    for (const std::set<char>& seen : marks) {
      if (!seen.empty()) return seen.size() == 1 ? std::optional(*seen.begin()) : std::nullopt;
    }
    return std::nullopt;
  }

  /// For a sheet that shows none. Canvas reads both marks, and exports semicolons where the mark is
  /// a comma. Moodle reads a point in every language. A spreadsheet's separator is never its mark.
  std::optional<char> safe_decimal_mark() const {
    if (columns_.lms == "canvas") return sheet_.separator() == ';' ? ',' : '.';
    if (columns_.lms == "moodle" || title_.is_moodles() || sheet_.separator() == ',') return '.';
    return std::nullopt;
  }

  void read_stated_maxima() {
    for (const size_t row : columns_.student_rows) {
      const std::string cell = maximum_cell(row);
      const double maximum = number_in(cell, found_.decimal_mark).value_or(0);
      const bool is_scale =
          columns_.maximum && !cell.empty() && plain_words(header_of(*columns_.maximum)) == "scale";
      if (is_scale || (columns_.maximum && contains(cell, "\n"))) refuse_scale();
      if (maximum <= 0) continue;
      if (!found_.decimal_mark && number_in(cell, '.') != number_in(cell, ','))
        refuse(
            fmt::format("is out of {}, which can be read in two ways. Give the sheet's mark with "
                        "--decimal-mark.",
                        cell));
      if (options_.out_of && *options_.out_of != maximum)
        refuse(fmt::format("is out of {}, and not {:g}. Leave out --out-of, or correct the sheet.",
                           cell, *options_.out_of));
      found_.maxima[row] = maximum;
    }
  }

  [[noreturn]] void refuse_scale() const {
    refuse(
        "is graded on a scale, and takes no points. Set the assignment's grade type to Point and "
        "export the sheet again, or enter the grades by hand from grades.csv.");
  }

  void require_points() const {
    // Moodle's import takes every number for points, whatever the header says.
    if (title_.suffix == Suffix::percentage || title_.suffix == Suffix::letter) {
      refuse(
          fmt::format("holds {}, and Moodle imports only points. Export the sheet again with the "
                      "grade display type Real.",
                      title_.suffix == Suffix::letter ? "letters" : "percentages"));
    }
    std::string word;
    bool has_points = false;
    for (const size_t row : columns_.student_rows) {
      const std::string cell = sheet_.cell(row, columns_.grade);
      const bool is_points = number_in(cell) && !cell.ends_with('%');
      has_points = has_points || is_points;
      if (!is_points && !is_ungraded(cell) && !is_excused(cell)) word = cell;
    }
    if (word.empty()) return;
    if (title_.is_moodles()) refuse_scale();
    if (!has_points && found_.maxima.empty() && !options_.out_of)
      refuse(
          fmt::format("holds grades such as \"{}\", and no points. If it does take points, give "
                      "its maximum with --out-of.",
                      word.substr(0, 100)));
  }

  /// Nothing for a column that takes the totals as they are.
  std::optional<double> unstated_maximum() const {
    if (title_.suffix == Suffix::real) return maximum_by_percentages();
    const std::string header = header_of(columns_.grade);
    const bool hints_at_a_maximum =
        title_.suffix != Suffix::none || header.find_first_of("/%") != std::string::npos ||
        has_word_among(header, "max maximum maxpoints pts out percent percentage") ||
        (has_word_among(header, "points") &&
         header.find_first_of("0123456789") != std::string::npos);
    if (hints_at_a_maximum || columns_.is_from_a_service || columns_.points_row ||
        columns_.maximum) {
      refuse(fmt::format(
          "has no maximum above 0 under \"{}\", so the totals cannot be scaled. Give its points "
          "with --out-of, or export the sheet again.",
          columns_.maximum                                         ? header_of(*columns_.maximum)
          : columns_.is_from_a_service && columns_.lms != "canvas" ? "Maximum Grade"
                                                                   : "Points Possible"));
    }
    return std::nullopt;
  }

  /// Moodle's export shows an item's maximum only where it has a grade as points and as a
  /// percentage.
  std::optional<double> maximum_by_percentages() const {
    std::vector<std::pair<double, double>> grades;  // Points, and their share of the maximum.
    for (const size_t column : columns_.numbers) {
      const ColumnTitle title(header_of(column));
      if (title.suffix != Suffix::percentage || title.name != title_.name) continue;
      for (const size_t row : columns_.student_rows) {
        const double points =
            number_in(sheet_.cell(row, columns_.grade), found_.decimal_mark).value_or(0);
        const double percent = number_in(sheet_.cell(row, column), found_.decimal_mark).value_or(0);
        if (points > 0 && percent > 0) grades.emplace_back(points, percent / 100);
      }
    }
    if (grades.empty()) return std::nullopt;
    const auto best = std::ranges::max(grades);
    const double maximum = std::round(best.first / best.second);
    // Both columns are rounded to two decimals.
    const auto agrees = [&](const auto& grade) {
      return std::abs(grade.first - grade.second * maximum) < 0.006 + maximum * 0.00006;
    };
    if (best.second < 0.05 || !std::ranges::all_of(grades, agrees))
      refuse("and its percentages do not give one maximum. Give its points with --out-of.");
    return maximum;
  }

  const CsvFile& sheet_;
  const SheetColumns& columns_;
  const SheetOptions& options_;
  ColumnTitle title_;
  SheetScale found_;
};

}  // namespace

SheetScale scale_of(const CsvFile& sheet, const SheetColumns& columns,
                    const SheetOptions& options) {
  return ScaleFinder(sheet, columns, options).find();
}

}  // namespace course::grading
