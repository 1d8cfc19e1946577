#pragma once

#include <map>
#include <vector>

#include "support/encoding.h"
#include "support/files.h"

namespace course::grading {

/// A spreadsheet's text export, in which cells can be changed while all else stays as it was: its
/// encoding, separator, quoting and line ends.
class CsvFile {
 public:
  /// Throws UsageError.
  explicit CsvFile(const fs::path& file);

  char separator() const { return separator_; }
  size_t rows() const { return rows_.size(); }
  size_t columns(size_t row) const { return rows_[row].size(); }

  /// Trimmed, and with plain spaces, digits and signs. Empty beyond the row's end.
  std::string cell(size_t row, size_t column) const;

  /// Also beyond the row's end.
  void set(size_t row, size_t column, const std::string& value);
  std::string bytes() const;

 private:
  struct Cell {
    size_t begin;
    size_t end;
  };
  using Rows = std::vector<std::vector<Cell>>;

  Rows split_at(char separator) const;

  Encoding encoding_;
  std::string text_;
  char separator_ = ',';
  Rows rows_;
  std::map<size_t, std::pair<size_t, std::string>> changes_;  ///< By begin: the end, and the text.
};

}  // namespace course::grading
