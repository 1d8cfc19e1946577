#include "markdown/layout.h"

#include <algorithm>
#include <numeric>

#include "support/encoding.h"
#include "support/text.h"

namespace course::markdown {
namespace {

constexpr int column_gap = 2;

/// Empty if even the longest words do not fit.
std::vector<int> column_widths(const std::vector<Lines>& rows, int width) {
  const size_t count = rows.front().size();
  std::vector<int> widths(count, 1);
  std::vector<int> least(count, 1);
  for (const Lines& row : rows) {
    for (size_t i = 0; i < count; ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
      for (const std::string& word : split(row[i], ' '))
        least[i] = std::max(least[i], display_width(word));
    }
  }
  while (std::accumulate(widths.begin(), widths.end(), column_gap * static_cast<int>(count - 1)) >
         width) {
    size_t widest = count;
    for (size_t i = 0; i < count; ++i) {
      if (widths[i] > least[i] && (widest == count || widths[i] > widths[widest])) widest = i;
    }
    if (widest == count) return {};
    --widths[widest];
  }
  return widths;
}

/// Shortens the line to this width, and returns the rest.
std::string cut_off(std::string& line, int width) {
  std::string_view rest = line;
  for (int columns = 0; columns < std::max(width, 1) && !rest.empty();) {
    if (rest.starts_with('\x1b')) {
      rest.remove_prefix(rest.find('m') + 1);
    } else {
      columns += columns_of(take_character(rest));
    }
  }
  std::string tail(rest);
  line.resize(line.size() - tail.size());
  return tail;
}

Lines stacked(const std::vector<Lines>& rows, int width) {
  Lines lines;
  for (size_t r = 1; r < rows.size(); ++r) {
    if (r > 1) lines.emplace_back();
    for (size_t i = 0; i < rows[r].size(); ++i) {
      const std::string label = rows[0][i].empty() ? "" : rows[0][i] + ": ";
      for (const std::string& line : fill(label + rows[r][i], width, 2)) lines.push_back(line);
    }
  }
  return lines;
}

}  // namespace

std::string paint_words(const Terminal& terminal, Color color, std::string_view text) {
  std::string painted;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(" \n"), text.size());
    painted += terminal.paint(color, text.substr(0, end));
    painted += text.substr(end, 1);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return painted;
}

Lines fill(const std::string& text, int width, int hang) {
  Lines lines(1);
  bool first = true;
  for (const std::string& word : split(text, ' ')) {
    const bool overflows = display_width(lines.back()) + 1 + display_width(word) > width;
    if (overflows && !word.empty() && !trim(lines.back()).empty()) {
      lines.push_back(std::string(std::clamp(width - display_width(word), 0, hang), ' ') + word);
    } else {
      lines.back() += (first ? "" : " ") + word;
    }
    first = false;
    while (display_width(lines.back()) > std::max(width, 1))
      lines.push_back(cut_off(lines.back(), width));
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

Lines lay_out_table(const std::vector<Lines>& rows, const Terminal& terminal, int width) {
  const std::vector<int> widths = column_widths(rows, width);
  if (widths.empty()) return stacked(rows, width);
  Lines lines;
  for (const Lines& row : rows) {
    const size_t top = lines.size();
    int left = 0;
    for (size_t i = 0; i < widths.size(); ++i) {
      // The hang tells a cell's second line from the next row.
      const Lines cell = fill(row[i], widths[i], 1);
      lines.resize(std::max(lines.size(), top + cell.size()));
      for (size_t j = 0; j < cell.size(); ++j) {
        std::string& line = lines[top + j];
        if (!cell[j].empty()) line += std::string(left - display_width(line), ' ') + cell[j];
      }
      left += widths[i] + column_gap;
    }
    if (top == 0) lines.push_back(terminal.paint(Color::dim, repeat("─", left - column_gap)));
  }
  return lines;
}

}  // namespace course::markdown
