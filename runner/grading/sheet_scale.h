// How many points a column of grades is out of, and how its numbers are written.
#pragma once

#include "grading/sheet_columns.h"

namespace course::grading {

/// What the instructor says about a sheet.
struct SheetOptions {
  std::string column;  ///< A header, or a part of one.
  std::optional<double> out_of;
  std::optional<char> decimal_mark;
};

struct SheetScale {
  /// By row, but for rows whose maximum is no number. Empty if the totals are entered as they are.
  std::map<size_t, double> maxima;
  std::optional<char> decimal_mark;  ///< Nothing if it cannot be known.
};

/// Throws UsageError if the column does not hold points, or has a maximum that cannot be known.
SheetScale scale_of(const CsvFile& sheet, const SheetColumns& columns, const SheetOptions& options);

}  // namespace course::grading
