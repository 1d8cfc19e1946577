#include "backend/saved_recording.h"

#include <doctest/doctest.h>

#include "support/error.h"

namespace course::test {

TEST_CASE("a sealed recording opens only unchanged, and only for its own source") {
  const fs::path original = "tests/recordings/two_streams";
  const Program own{{load_source("tests/cases/lesson4/two_streams.cu")}};
  const Program other{{load_source("tests/cases/lesson4/one_stream.cu")}};
  const ScratchDir folder;
  save_recording(read_outcome(original, {}), own, seed_of_recording(original), folder.path());

  CHECK(load_recording(folder.path(), own, {}).is_tied_to_source);
  CHECK_THROWS_AS(load_recording(folder.path(), other, {}), MachineError);
  for (const char* name : {"1.bin", "seed", "recording.jsonl", "seal"}) {
    const std::string whole = read_file(folder.path() / name);
    write_file(folder.path() / name, whole.substr(0, whole.size() - 2));
    CHECK_THROWS_AS(load_recording(folder.path(), own, {}), MachineError);
    write_file(folder.path() / name, whole);
  }
}

}  // namespace course::test
