// The user's executable as it lies in memory.
#pragma once

#include "observers/addresses.h"

namespace course::sim {

struct Image {
  Extent code;
  Extent variables;               ///< Its writable globals.
  std::vector<Extent> constants;  ///< Of the executable and of its libraries.
  Extent thread_locals;           ///< Of the calling thread.
};

const Image& image();

/// The calls that led here, as far as they are in the executable, innermost first.
Frames user_frames();

}  // namespace course::sim
