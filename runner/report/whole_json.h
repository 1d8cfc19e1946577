// A whole Report as JSON, with its timelines, sources and the templates of its findings. It passes
// between parts of one runner. `--format json` is the form for other programs.
#pragma once

#include "report/report.h"

namespace course {

/// Bytes that are not UTF-8 become U+FFFD, as they do in every printer.
std::string to_whole_json(const Report& report);

/// Throws MachineError if the text is not what to_whole_json gives.
Report from_whole_json(std::string_view text);

}  // namespace course
