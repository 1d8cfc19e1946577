// All that the checker of an assignment needs. Each TEST_CASE is one more line of the rubric:
//
//   #include "checker/assignment.h"
//
//   TEST_CASE("at most two uploads" * check_id("uploads") * points(10)) {
//     for (const RunView& run : test_runs()) {
//       const auto uploads = calls_where(run, [](const Call& call) { return call.direction ==
//       Direction::upload; }); if (uploads.size() > 2) fail(fmt::format("there are {}",
//       uploads.size()));
//     }
//   }
//
// docs/authoring.md lists what a case can use, and the headers below say more about each function.
#pragma once

#include "checker/checker.h"  // Runs, points, and ending a case.
#include "checker/work.h"     // Questions about what a run did.

using namespace course;
using namespace course::checker;
