#pragma once

#include <istream>
#include <stdexcept>

#include "trace/trace.h"

namespace course {

struct DamagedRecording : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Calls { read, skip };

/// Reads what a RecordingWriter wrote. A last line that was cut short is dropped. The writer shares
/// a process with untrusted code, so every index in the result has been checked.
Recording read_recording(std::istream& lines, Calls calls = Calls::read);

}  // namespace course
