// What the header of a column of grades says about it.
#pragma once

#include <map>
#include <string>

namespace course::grading {

/// Canvas heads a column "Lab 4 (1111)", and Moodle "Assignment: Lab 4 (Real)".
struct ColumnTitle {
  /// What the part in parentheses is.
  enum class Suffix { none, canvas_id, real, percentage, letter, feedback, unknown };

  explicit ColumnTitle(const std::string& header);

  /// Whether it is from Moodle's gradebook export.
  bool is_moodles() const {
    return suffix == Suffix::real || suffix == Suffix::percentage || suffix == Suffix::letter;
  }

  /// Whether it is Moodle's sum of a course or a category, which takes no grades.
  bool is_moodles_total() const;

  /// Whether it is the plain word for a grade, in one of Moodle's languages.
  bool is_just_grade() const;

  /// Whether it names these lessons or their subject, or is a general word such as "Homework".
  bool fits(const std::map<std::string, std::string>& titles_by_id) const;

  std::string name;  ///< Without the part in parentheses, unless that is unknown.
  Suffix suffix = Suffix::none;
};

}  // namespace course::grading
