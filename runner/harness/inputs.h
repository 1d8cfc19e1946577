// Test data that a driver and its checker can each work out from the seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace course {

/// Every byte of an output is this before the student's code runs. No right answer contains it.
constexpr unsigned char poison_byte = 0xFF;

/// A well-mixed number for each seed and index (the finalizer of SplitMix64).
constexpr std::uint64_t mixed(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t z = seed * 0xD1342543DE82EF95 + (index + 1) * 0x9E3779B97F4A7C15;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27) * 0x94D049BB133111EB;
  return z ^ z >> 31;
}

/// Odd whole numbers below 2^24, which a float holds exactly. Arrays of different sizes differ
/// from the start, so what an earlier run left in a buffer is never right by chance.
inline void fill_inputs(float* data, std::size_t count, std::uint64_t seed) {
  for (std::size_t i = 0; i < count; ++i) {
    data[i] = static_cast<float>(static_cast<std::int32_t>(mixed(seed + count, i) >> 40) | 1);
  }
}

inline std::vector<float> inputs(std::size_t count, std::uint64_t seed) {
  std::vector<float> data(count);
  fill_inputs(data.data(), count, seed);
  return data;
}

inline void poison(float* data, std::size_t count) {
  std::memset(data, poison_byte, count * sizeof(float));
}

}  // namespace course
