#include "checker/output_pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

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

Mismatches tally(const OutputComparison& c) {
  Mismatches found;
  for (size_t i = 0; i < c.expected.size(); ++i) {
    if (c.actual[i] == c.expected[i]) continue;
    if (found.count++ == 0) found.first = i;
    found.last = i;
    found.unwritten += is_poison(c.actual[i]) ? 1 : 0;
    found.untransformed += c.actual[i] == c.input[i] ? 1 : 0;
    found.zero += c.actual[i] == 0 ? 1 : 0;
  }
  return found;
}

std::string which_elements(const Mismatches& found, size_t size) {
  if (found.count == 1)
    return size == 1 ? "the only element" : fmt::format("element {}", with_commas(found.first));
  const std::string elements = counted(found.count, "element");
  if (found.count == size) return "all " + elements;
  if (found.unbroken() && found.last + 1 == size) return "the last " + elements;
  if (found.unbroken() && found.first == 0) return "the first " + elements;
  return fmt::format("{} between index {} and {}", elements, with_commas(found.first),
                     with_commas(found.last));
}

/// Where the first wrong value, and the one after it, would have been right.
std::optional<size_t> rightful_index(const OutputComparison& c, size_t wrong) {
  const auto values = c.actual.subspan(wrong, std::min<size_t>(2, c.actual.size() - wrong));
  const auto found =
      std::search(c.expected.begin(), c.expected.end(), values.begin(), values.end());
  if (found == c.expected.end()) return std::nullopt;
  return found - c.expected.begin();
}

std::string advice_for_unwritten(const OutputComparison& c, const Mismatches& found) {
  const size_t size = c.expected.size();
  const size_t piece = c.chunk > 0 ? std::min(c.chunk, size) : size;
  if (found.first == piece / sizeof(float) && found.first > 0) {
    return "Only the first quarter arrived. A copy's size is in bytes: multiply by sizeof(float).";
  }
  if (c.chunk > 0 && found.unbroken() && found.last + 1 == size && found.count == size % c.chunk) {
    return "That is the last, short chunk. Make the loop reach it, and give it its own size.";
  }
  if (found.count == size)
    return "No result was copied back to the host, or not before your function returned.";
  return "Check the offset and size of each download, and wait for all of them.";
}

}  // namespace

Finding describe_wrong_output(const OutputComparison& c) {
  const Mismatches found = tally(c);
  const bool one = found.count == 1;
  Finding finding{"wrong-output"};
  std::string what;
  if (found.mostly(found.unwritten)) {
    what = one ? "was never written" : "were never written";
    finding.fix = advice_for_unwritten(c, found);
  } else if (found.mostly(found.untransformed)) {
    what = one ? "still equals its input" : "still equal their input";
    finding.fix =
        "The kernel did not reach these before the download. Round the number of blocks up, and "
        "check the order.";
  } else if (found.mostly(found.zero)) {
    what = one ? "is 0" : "are 0";
    finding.fix =
        "That is device memory that nothing wrote. Check that the upload and the kernel cover it, "
        "with the number of blocks rounded up.";
  } else if (const auto index = rightful_index(c, found.first)) {
    what = fmt::format("{} wrong: element {} holds the result for element {}", one ? "is" : "are",
                       with_commas(found.first), with_commas(*index));
    finding.fix = "Check the offsets, and that no buffer is reused before its result has left it.";
  } else {
    what = fmt::format("{} wrong: element {} is {}, not {}", one ? "is" : "are",
                       with_commas(found.first), c.actual[found.first], c.expected[found.first]);
    finding.fix = "Each element must go through the kernel once, with the given `rounds`.";
  }
  finding.message =
      fmt::format("{} {}\nThat was with {}{}.", which_elements(found, c.expected.size()), what,
                  counted(c.expected.size(), "element"),
                  c.chunk > 0 ? " in chunks of " + with_commas(c.chunk) : "");
  return finding;
}

}  // namespace course::checker
