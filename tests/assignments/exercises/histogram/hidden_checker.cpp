#include "checker/assignment.h"

TEST_CASE("the data is not loaded again for each bin" * check_id("loads") * points(10)) {
  for (const RunView& run : test_runs()) {
    size_t loaded = 0;
    for (const Call& call : run.trace()) loaded += call.loaded_bytes;
    if (loaded > 20 * 47111) fail(fmt::format("{} bytes are loaded", loaded));
  }
}
