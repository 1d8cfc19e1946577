#pragma once

#include <functional>

#include "checker/checker.h"

namespace course::checker {

/// What each input element should become in this run.
using ElementRule = std::function<std::vector<float>(const RunView& run, std::vector<float> input)>;

/// Compares the output "out" of each run that saved one with the rule applied to the inputs of
/// harness/inputs.h. The runs note "n", and "chunk" if the work has chunks. `advice` replaces what
/// the pattern of wrong elements suggests.
void expect_outputs(const Runs& runs, const ElementRule& rule, const Text& advice = {});

/// For hollow runs, which have no values to compare: follows each element through the trace, from
/// the array at "in" to the one at "out", with "rounds" rounds on the way.
void expect_outputs_by_trace(const Runs& runs);

}  // namespace course::checker
