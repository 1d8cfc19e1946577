#include "checker/hidden.h"

#include "findings/kinds.h"

namespace course::checker {

void add_without_details(Findings& findings, const Findings& hidden) {
  // The order of the table, because the order in which they came could say something too.
  for (const FindingId& id : ids::all) {
    const auto is_shown = [&](const Finding& finding) {
      return finding.id == id && finding.severity != Severity::note;
    };
    const auto found = std::ranges::find_if(hidden, is_shown);
    if (found == hidden.end() || std::ranges::any_of(findings, is_shown)) continue;
    findings.push_back({id,
                        found->severity,
                        {kinds::in_hidden_part, {{"explanation", Template{id.explanation}}}},
                        kinds::try_other_inputs});
  }
}

}  // namespace course::checker
