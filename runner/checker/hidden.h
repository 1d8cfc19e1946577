// Keeping the input of hidden tests and checks out of a report. A message, a size or even a line
// number can be made to spell that input out, so only the id of a finding is kept.
#pragma once

#include "analysis/finding.h"

namespace course::checker {

/// Adds one bare finding for each id that `findings` lacks. Leaves out notes.
void add_without_details(Findings& findings, const Findings& hidden);

}  // namespace course::checker
