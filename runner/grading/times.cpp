#include "grading/times.h"

#include <absl/time/time.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <regex>
#include <set>

#include "grading/sheet_text.h"
#include "support/error.h"
#include "support/language.h"
#include "support/text.h"
#include "support/unicode.h"

namespace course::grading {
namespace {

/// Abbreviations such as "CST" and "IST" are not taken, because each stands for several zones.
std::optional<absl::TimeZone> find_zone(const std::string& name) {
  static const std::regex offset(R"((?:UTC|GMT)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?)");
  static const std::regex iana_name(R"([A-Za-z]+(/[-+\w]+){1,2})");
  if (name == "UTC" || name == "GMT" || name == "Z") return absl::UTCTimeZone();
  if (name.size() > 64) return std::nullopt;
  if (std::smatch parts; std::regex_match(name, parts, offset)) {
    const int minutes = 60 * std::stoi(parts[2]) + (parts[3].matched ? std::stoi(parts[3]) : 0);
    return absl::FixedTimeZone((parts[1] == "-" ? -60 : 60) * minutes);
  }
  absl::TimeZone zone;
  if (std::regex_match(name, iana_name) && absl::LoadTimeZone(name, &zone)) return zone;
  return std::nullopt;
}

absl::TimeZone zone_named(const std::string& name) {
  if (const std::optional<absl::TimeZone> zone = find_zone(name)) return *zone;
  throw UsageError(fmt::format(
      "\"{}\" is no time zone that this machine knows. Write a name such as America/Chicago, which "
      "needs the package tzdata, or an offset such as -06:00.",
      name.substr(0, 64)));
}

bool starts_one_of(const std::string& word, const std::string& names) {
  return word.size() >= 3 && contains(' ' + names, ' ' + word);
}

/// From 1 to 12, or 0 if the word is no English name of a month, whole or short.
int month_named(const std::string& word) {
  const std::vector<std::string> months = split(
      "january february march april may june july august september october november december", ' ');
  const auto month = std::ranges::find_if(
      months, [&](const std::string& name) { return starts_one_of(word, name); });
  return month == months.end() ? 0 : static_cast<int>(month - months.begin()) + 1;
}

/// Every day that the text could mean.
std::set<absl::CivilDay> days_meant_by(const std::string& text) {
  std::vector<std::string> parts = words_of(text);
  std::erase_if(parts, [](const std::string& word) {
    return word == "at" ||
           starts_one_of(word, "monday tuesday wednesday thursday friday saturday sunday");
  });
  if (parts.size() != 3) return {};
  std::set<absl::CivilDay> days;
  const auto number = [&](size_t at) {
    return is_whole_number(parts[at]) && parts[at].size() <= 4 ? std::stoi(parts[at]) : -1;
  };
  const auto try_order = [&](size_t year_at, size_t month_at, size_t day_at) {
    const int year = number(year_at) + (parts[year_at].size() == 2 ? 2000 : 0);
    const int month = std::max(number(month_at), month_named(parts[month_at]));
    const absl::CivilDay day(year, month, number(day_at));
    if (year >= 2000 && year < 2200 && day.month() == month && day.day() == number(day_at))
      days.insert(day);
  };
  try_order(0, 1, 2);
  try_order(2, 1, 0);
  // Those who write 25.10.2026, with points, put the day first.
  if (std::ranges::count(text, '.') < 2 || month_named(parts[0]) > 0) try_order(2, 0, 1);
  return days;
}

/// What a clock on the wall shows, and the zone that the text names, if any.
struct WrittenTime {
  absl::CivilSecond clock;
  std::string zone;
};

WrittenTime read_written_time(const std::string& text, BareDate bare_date) {
  static const std::regex with_clock(
      R"((.*?)[ T,]+(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)? ?(?:([AaPp])\.?[Mm]\.?(?!\w))? *(.*))");
  std::smatch parts;
  const bool has_clock = std::regex_match(text, parts, with_clock);
  const std::set<absl::CivilDay> days = days_meant_by(has_clock ? parts.str(1) : text);
  int hour = has_clock ? std::stoi(parts[2]) : 23;
  const bool has_half_day = has_clock && parts[5].matched;
  if (days.empty() || hour > (has_half_day ? 12 : 23))
    throw UsageError(
        fmt::format("\"{}\" is no date and time. Write one like 2026-10-25 23:59.", text));
  if (days.size() > 1) {
    std::vector<std::string> readings;
    readings.reserve(days.size());
    for (const absl::CivilDay day : days) readings.push_back(absl::FormatCivilTime(day));
    throw UsageError(fmt::format("the date in \"{}\" is ambiguous. Write it as {}.", text,
                                 join(readings, " or ")));
  }
  if (!has_clock && bare_date == BareDate::refused)
    throw UsageError(fmt::format("\"{}\" has no time of day. Add one, such as 14:30.", text));
  if (has_half_day) hour = hour % 12 + (lower_case(parts[5]) == "p" ? 12 : 0);
  const int minutes = 60 * hour + (has_clock ? std::stoi(parts[3]) : 59);
  const int seconds = 60 * minutes + (has_clock && parts[4].matched ? std::stoi(parts[4]) : 0);
  return {absl::CivilSecond(*days.begin()) + seconds, has_clock ? parts.str(6) : ""};
}

}  // namespace

void check_time_zone(const std::string& zone) { zone_named(zone); }

UnixTime parse_time(const std::string& text, const std::string& zone, BareDate bare_date) {
  constexpr size_t longest_time = 100;  // std::regex recurses.
  const std::string plain(trim(plain_characters(text.substr(0, longest_time))));
  const WrittenTime written = read_written_time(plain, bare_date);
  const std::string& name = written.zone.empty() ? zone : written.zone;
  if (name.empty()) {
    throw UsageError(
        fmt::format("\"{}\" has no time zone. Set `time_zone` in the settings, or write a time of "
                    "day and an offset, as in 2026-10-25 23:59 +01:00.",
                    plain));
  }
  const absl::TimeZone place = zone_named(name);
  const absl::TimeZone::TimeInfo meant = place.At(written.clock);
  if (meant.kind == absl::TimeZone::TimeInfo::UNIQUE) return absl::ToUnixSeconds(meant.pre);
  throw UsageError(fmt::format(
      "\"{}\" is ambiguous, because the clocks in {} {} that time. Add its offset: {} or {}.",
      plain, name, meant.kind == absl::TimeZone::TimeInfo::SKIPPED ? "skip" : "repeat",
      absl::FormatTime("%Ez", meant.trans - absl::Seconds(1), place),
      absl::FormatTime("%Ez", meant.trans, place)));
}

std::string time_text(UnixTime time, const std::string& zone) {
  return absl::FormatTime("%Y-%m-%d %H:%M %Ez", absl::FromUnixSeconds(time),
                          find_zone(zone).value_or(absl::UTCTimeZone()));
}

std::string minutes_text(std::int64_t minutes) {
  std::vector<std::string> parts;
  const std::int64_t hours = minutes / 60;
  if (hours >= 24) parts.push_back(tr_counted(hours / 24, "{} day", "{} days"));
  if (hours % 24 > 0) parts.push_back(tr_counted(hours % 24, "{} hour", "{} hours"));
  if (minutes % 60 > 0) parts.push_back(tr_counted(minutes % 60, "{} minute", "{} minutes"));
  // TRANSLATORS: A length of time, such as "2 days, 3 hours and 1 minute".
  if (parts.size() == 3) return tr("{0}, {1} and {2}", parts[0], parts[1], parts[2]);
  // TRANSLATORS: A length of time, such as "3 hours and 1 minute".
  if (parts.size() == 2) return tr("{0} and {1}", parts[0], parts[1]);
  return join(parts, "");
}

}  // namespace course::grading
