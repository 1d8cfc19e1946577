#include "checker/output_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "findings/kinds.h"
#include "findings/nouns.h"
#include "support/text.h"

namespace course::checker {
namespace {

bool is_poison(float value) { return std::bit_cast<std::uint32_t>(value) == 0xFFFFFFFF; }

struct Mismatches {
  size_t count = 0;
  size_t first = 0;
  size_t last = 0;
  size_t unwritten = 0;
  size_t untransformed = 0;
  size_t zero = 0;

  bool unbroken() const { return last - first + 1 == count; }
  /// A copy that stops within an element leaves one odd value, so "all" is too strict.
  bool mostly(size_t part) const { return part * 10 >= count * 9; }
};

enum class Counting { wrong, unwritten };

Mismatches tally(const OutputComparison& c, Counting counting = Counting::wrong) {
  Mismatches found;
  for (size_t i = 0; i < c.expected.size(); ++i) {
    if (counting == Counting::wrong ? c.actual[i] == c.expected[i] : !is_poison(c.actual[i]))
      continue;
    if (found.count++ == 0) found.first = i;
    found.last = i;
    found.unwritten += is_poison(c.actual[i]) ? 1 : 0;
    found.untransformed += c.actual[i] == c.input[i] ? 1 : 0;
    found.zero += c.actual[i] == 0 ? 1 : 0;
  }
  return found;
}

Text which_elements(const Mismatches& found, size_t size) {
  if (size == 1) return kinds::only_element;
  if (found.count == 1) return {kinds::one_element, {{"index", with_commas(found.first)}}};
  const NamedTexts range{{"count", with_commas(found.count)},
                         {"first", with_commas(found.first)},
                         {"last", with_commas(found.last)}};
  if (found.count == size) return {kinds::all_elements, range};
  if (found.unbroken() && found.last + 1 == size) return {kinds::last_elements, range};
  if (found.unbroken() && found.first == 0) return {kinds::first_elements, range};
  return {kinds::some_elements, range};
}

/// Where the first wrong value, and the one after it, would have been right.
std::optional<size_t> rightful_index(const OutputComparison& c, size_t wrong) {
  const auto values = c.actual.subspan(wrong, std::min<size_t>(2, c.actual.size() - wrong));
  const auto found =
      std::search(c.expected.begin(), c.expected.end(), values.begin(), values.end());
  if (found == c.expected.end()) return std::nullopt;
  return found - c.expected.begin();
}

Template advice_for_unwritten(const OutputComparison& c, const Mismatches& found) {
  const size_t size = c.expected.size();
  const size_t piece = c.chunk > 0 ? std::min(c.chunk, size) : size;
  if (found.first == piece / sizeof(float) && found.first > 0) {
    return kinds::count_bytes;
  }
  if (c.chunk > 0 && found.unbroken() && found.last + 1 == size && found.count == size % c.chunk) {
    return kinds::reach_last_chunk;
  }
  if (found.unwritten == size) return kinds::nothing_copied_back;
  return kinds::check_downloads;
}

Finding pattern_of(const OutputComparison& c, const Mismatches& found) {
  const auto finding = [&](const Kind& for_one, const Kind& for_many, NamedTexts arguments = {}) {
    arguments.push_back({"elements", which_elements(found, c.expected.size())});
    arguments.push_back({"index", with_commas(found.first)});
    return finding_of(found.count == 1 ? for_one : for_many, arguments);
  };
  if (found.mostly(found.unwritten)) {
    // Elements that hold wrong values were written, so the message leaves them out.
    if (found.count - found.unwritten > 1) return pattern_of(c, tally(c, Counting::unwritten));
    return finding(kinds::element_unwritten, kinds::elements_unwritten,
                   {{"advice", advice_for_unwritten(c, found)}});
  }
  if (found.mostly(found.untransformed))
    return finding(kinds::element_unchanged, kinds::elements_unchanged);
  if (found.mostly(found.zero)) return finding(kinds::element_zero, kinds::elements_zero);
  if (const auto index = rightful_index(c, found.first)) {
    return finding(kinds::element_misplaced, kinds::elements_misplaced,
                   {{"other", with_commas(*index)}});
  }
  return finding(kinds::element_wrong, kinds::elements_wrong,
                 {{"actual", fmt::format("{}", c.actual[found.first])},
                  {"expected", fmt::format("{}", c.expected[found.first])}});
}

}  // namespace

Finding describe_wrong_output(const OutputComparison& c) {
  Finding finding = pattern_of(c, tally(c));
  finding.message = two_lines(
      finding.message,
      {c.chunk > 0 ? kinds::with_size_and_chunk : kinds::with_size,
       {{"size", count_of(c.expected.size(), nouns::element)}, {"chunk", with_commas(c.chunk)}}});
  return finding;
}

}  // namespace course::checker
