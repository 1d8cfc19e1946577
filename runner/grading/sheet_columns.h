// What the rows and columns of an exported grade sheet are.
#pragma once

#include <optional>

#include "grading/csv_file.h"

namespace course::grading {

struct SheetColumns {
  size_t header_row = 0;
  std::optional<size_t> points_row;  ///< Canvas's.
  std::vector<size_t> student_rows;
  std::vector<size_t> locked_rows;  ///< Those whose grade Moodle will not change.

  size_t grade = 0;
  std::optional<size_t> maximum;  ///< Moodle's.
  std::optional<size_t> id;       ///< The service's own.
  size_t full_name = 1;           ///< Moodle's.
  std::vector<size_t> names;  ///< Those whose cell alone tells a student: names, logins, addresses.
  std::vector<size_t> name_parts;  ///< Any two of these may be a whole name.
  std::vector<size_t> numbers;     ///< Those that may hold grades or other figures.
  std::string lms;
  bool is_from_a_service = false;  ///< Whether it had a maximum when it was exported.
};

/// `wanted` is a header, or a part of one. Without it, the sheet must have just one column of
/// grades. Throws UsageError, listing the columns.
SheetColumns columns_of(const CsvFile& sheet, const std::string& wanted);

}  // namespace course::grading
