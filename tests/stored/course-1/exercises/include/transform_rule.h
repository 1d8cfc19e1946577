#pragma once

#include "checker/outputs.h"
#include "scramble.h"

namespace course::checker {

/// For expect_outputs: each element has been through `transform` with the run's "rounds".
inline std::vector<float> transformed(const RunView& run, std::vector<float> data) {
  scramble(data.data(), data.data(), data.size(), static_cast<int>(run.value("rounds")));
  return data;
}

}  // namespace course::checker
