#include "lab/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/encoding.h"
#include "support/text.h"

namespace course {
namespace {

constexpr int y_steps = 4;

std::string x_text(const Plot& plot, size_t index) {
  const double x = plot.x[index];
  if (plot.x_unit == Unit::bytes) return byte_size(static_cast<std::uint64_t>(x));
  return x < 1 ? fmt::format("1/{:g}", 1 / x) : fmt::format("{:g}", x);
}

std::string origin_of(const Plot& plot) {
  return fmt::format("{} {} {}", plot.source, plot.source == "measured" ? "on" : "for",
                     plot.device);
}

/// The top of the y axis: a little above the data, in round steps.
double y_top(const Plot& plot) {
  double highest = 1e-9;
  for (const Series& series : plot.series)
    highest = std::max(highest, *std::max_element(series.y.begin(), series.y.end()));
  const double unit = std::pow(10, std::floor(std::log10(highest / y_steps)));
  for (const double step : {1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5}) {
    if (step * unit * y_steps >= highest) return step * unit * y_steps;
  }
  return 10 * unit * y_steps;
}

double x_share(const Plot& plot, size_t index) {
  return static_cast<double>(index) / static_cast<double>(std::max<size_t>(plot.x.size() - 1, 1));
}

std::string marker(size_t series, const Terminal& terminal, const char* shape = nullptr) {
  constexpr std::array shapes{"●", "■", "○", "□"};
  constexpr std::array colors{Color::cyan, Color::magenta, Color::yellow, Color::green};
  return terminal.paint(colors[series % colors.size()],
                        shape != nullptr ? shape : shapes[series % shapes.size()]);
}

std::string picture(const Plot& plot, const Terminal& terminal) {
  constexpr int height = 4 * y_steps;
  const int width = std::min(terminal.width, 80) - 9;
  const double top = y_top(plot);
  std::vector cells(height + 1, std::vector<std::string>(width + 1, " "));
  const auto cell = [&](double x, double y) -> std::string& {
    return cells[std::lround(std::clamp(y / top, 0.0, 1.0) * height)][std::lround(x * width)];
  };
  for (size_t s = 0; s < plot.series.size(); ++s) {
    const std::vector<double>& y = plot.series[s].y;
    for (int column = 0; column < width; column += 2) {
      const double position =
          static_cast<double>(column) / width * static_cast<double>(y.size() - 1);
      const auto before = static_cast<size_t>(position);
      const double between = std::lerp(y[before], y[std::min(before + 1, y.size() - 1)],
                                       position - static_cast<double>(before));
      cell(static_cast<double>(column) / width, between) = marker(s, terminal, "·");
    }
  }
  for (size_t s = plot.series.size(); s-- > 0;) {
    for (size_t i = 0; i < plot.x.size(); ++i)
      cell(x_share(plot, i), plot.series[s].y[i]) = marker(s, terminal);
  }
  std::string text = plot.y_label + '\n';
  for (int row = height; row >= 0; --row) {
    const bool labelled = row % (height / y_steps) == 0;
    std::string line = (labelled ? fmt::format("{:>6g} ┤", top * row / height) : "       │") +
                       join(cells[row], "");
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  std::string axis;
  for (size_t i = 0; i < plot.x.size(); ++i) {
    const std::string label = x_text(plot, i);
    const int length = static_cast<int>(label.size());
    const int column =
        std::min(8 + static_cast<int>(std::lround(x_share(plot, i) * width)) - length / 2,
                 width + 9 - length);
    if (column > std::ssize(axis)) axis += std::string(column - axis.size(), ' ') + label;
  }
  return text + "       └" + repeat("─", width + 1) + '\n' + axis + '\n';
}

std::string table(const Plot& plot, const Terminal& terminal) {
  std::string text = terminal.wrap("across: " + plot.x_label, "        ", 8) + '\n';
  std::string heading(9, ' ');
  for (size_t s = 0; s < plot.series.size(); ++s) {
    text += terminal.wrap(plot.series[s].name, "  " + marker(s, terminal) + ' ', 4);
    heading += "      " + marker(s, terminal);
  }
  text += '\n' + heading + '\n';
  for (size_t i = 0; i < plot.x.size(); ++i) {
    text += fmt::format("{:>9}", x_text(plot, i));
    for (const Series& series : plot.series) text += fmt::format("{:>7.2f}", series.y[i]);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string plot_as_text(const Plot& plot, const Terminal& terminal) {
  return terminal.wrap(plot.title + ", " + origin_of(plot), "", 0) + '\n' +
         picture(plot, terminal) + table(plot, terminal);
}

std::string plot_as_svg(const Plot& plot) {
  constexpr double left = 56;
  constexpr double right = 680;
  constexpr double top = 92;
  constexpr double bottom = 350;
  constexpr std::array colors{"#0072b2", "#d55e00", "#009e73", "#cc79a7"};
  const double highest = y_top(plot);
  const auto x_at = [&](size_t i) { return std::lerp(left, right, x_share(plot, i)); };
  const auto y_at = [&](double y) { return std::lerp(bottom, top, y / highest); };
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 400" font-family="sans-serif" font-size="12" role="img">)"
      "\n" +
      fmt::format("<title>{}</title>\n", markup_escaped(plot.title)) +
      R"(<rect width="720" height="400" fill="white"/>)"
      "\n";
  const auto label = [&](double x, double y, const std::string& text, const char* attributes) {
    svg += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" {}>{}</text>)"
                       "\n",
                       x, y, attributes, markup_escaped(text));
  };
  label(left, 24, plot.title, R"(font-size="16" font-weight="bold")");
  label(left, 42, fmt::format("{}, {}", plot.y_label, origin_of(plot)), R"(fill="#555")");
  label((left + right) / 2, 390, plot.x_label, R"(text-anchor="middle" fill="#555")");
  for (int step = 0; step <= y_steps; ++step) {
    const double y = highest * step / y_steps;
    svg += fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#ddd"/>)"
                       "\n",
                       left, y_at(y), right);
    label(left - 8, y_at(y) + 4, fmt::format("{:g}", y), R"(text-anchor="end")");
  }
  for (size_t i = 0; i < plot.x.size(); ++i)
    label(x_at(i), bottom + 18, x_text(plot, i), R"(text-anchor="middle")");
  for (size_t s = 0; s < plot.series.size(); ++s) {
    const char* color = colors[s % colors.size()];
    const double key = left + (right - left) * static_cast<double>(s) /
                                  static_cast<double>(std::max<size_t>(3, plot.series.size()));
    std::string path = fmt::format("M{:.0f} 66h18", key);
    label(key + 24, 70, plot.series[s].name, "");
    for (size_t i = 0; i < plot.x.size(); ++i) {
      const double y = y_at(plot.series[s].y[i]);
      path += fmt::format("{}{:.1f} {:.1f}", i == 0 ? 'M' : 'L', x_at(i), y);
      svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", x_at(i), y, color);
    }
    svg += fmt::format(
        "\n"
        R"(<path d="{}" fill="none" stroke="{}" stroke-width="2"/>)"
        "\n",
        path, color);
  }
  return svg + "</svg>\n";
}

std::string plot_as_csv(const Plot& plot) {
  const auto quoted = [](const std::string& text) {
    return '"' + replace_all(text, "\"", "\"\"") + '"';
  };
  // A spreadsheet would run a profile's name that starts like a formula.
  const bool formula = plot.device.find_first_of("=+-@\t\r") == 0;
  std::string csv = quoted(plot.x_label);
  for (const Series& series : plot.series)
    csv += ',' + quoted(fmt::format("{} ({})", series.name, plot.y_label));
  csv += ",source,device\n";
  for (size_t i = 0; i < plot.x.size(); ++i) {
    csv += fmt::format("{:.12g}", plot.x[i]);
    for (const Series& series : plot.series) csv += fmt::format(",{:.4g}", series.y[i]);
    csv +=
        fmt::format(",{},{}\n", plot.source, quoted((formula ? "'" : "") + printable(plot.device)));
  }
  return csv;
}

}  // namespace course
