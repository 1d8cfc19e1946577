#include "observers/events.h"

#include <fmt/format.h>

namespace course::sim {

std::string coordinates(std::uint64_t index, const Dimensions& size) {
  const std::uint64_t x = index % size[0];
  const std::uint64_t y = index / size[0] % size[1];
  if (size[2] > 1) return fmt::format("({}, {}, {})", x, y, index / size[0] / size[1]);
  return size[1] > 1 ? fmt::format("({}, {})", x, y) : std::to_string(x);
}

}  // namespace course::sim
