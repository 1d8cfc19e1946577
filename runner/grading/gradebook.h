#pragma once

#include "grading/grades.h"
#include "grading/sheet_scale.h"

namespace course::grading {

/// A grade sheet as Canvas or Moodle exports it.
class Gradebook {
 public:
  /// Throws UsageError.
  Gradebook(const fs::path& file, const SheetOptions& options);

  /// Throws UsageError unless the column is surely the one for this class's totals.
  void check_fit(const ClassRecord& record) const;

  /// Enters each total that is decided, scaled to the sheet's maximum if it has one. Returns what
  /// the instructor should know. Throws UsageError for a fraction whose decimal mark is not known.
  std::vector<std::string> fill(const std::vector<Grades>& grades, double max_total);

  std::string bytes() const { return sheet_.bytes(); }

 private:
  std::vector<std::string> names_in(size_t row) const;
  std::vector<size_t> rows_of(const Student& student) const;
  std::vector<size_t> canvas_rows_of(const Student& student) const;
  std::string id_in(size_t row) const;
  bool has_name(size_t row, const std::string& name) const;
  void check_unscaled_totals(const ClassRecord& record) const;
  std::string cell_for(double score) const;
  std::optional<std::string> objection_to(const Grades& grades, size_t row) const;

  std::string header() const { return sheet_.cell(columns_.header_row, columns_.grade); }
  [[noreturn]] void refuse(const std::string& why) const;

  fs::path file_;
  bool is_column_named_;
  CsvFile sheet_;
  SheetColumns columns_;
  SheetScale scale_;
  std::map<size_t, std::vector<std::string>> names_;  ///< Each row's, in all their spellings.
};

}  // namespace course::grading
