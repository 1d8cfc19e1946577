// The arithmetic of `transform`. It is on whole numbers, so every machine gets the same bits, and
// any number of rounds folds into one multiplication, so checking it on a CPU is quick.
#pragma once

#include <cstddef>
#include <cstdint>

namespace course {

constexpr std::uint32_t scramble_factor = 1664525;
constexpr std::uint32_t scramble_mask = (1 << 24) - 1;  // What a float holds exactly.

/// What a thread of `transform` costs: the unit in which a profile gives a GPU's speed.
inline double transform_instructions(int rounds) { return 30 + 4.0 * (rounds > 0 ? rounds : 0); }

/// What `transform` does, on the CPU.
inline void scramble(const float* in, float* out, std::size_t n, int rounds) {
  std::uint32_t factor = 1;
  for (std::uint32_t power = scramble_factor; rounds > 0; rounds /= 2, power *= power) {
    if (rounds % 2 == 1) factor *= power;
  }
  for (std::size_t i = 0; i < n; ++i) {
    const auto x = in[i] >= 0 && in[i] <= scramble_mask ? static_cast<std::int32_t>(in[i]) : 0;
    out[i] = static_cast<float>(static_cast<std::int32_t>(x * factor & scramble_mask));
  }
}

}  // namespace course
