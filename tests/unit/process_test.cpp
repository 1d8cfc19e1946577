#include "process/process.h"

#include <doctest/doctest.h>

#include <csignal>

#include "support/error.h"

namespace course::test {
namespace {

ProcessResult shell(const std::string& script, const Limits& limits = {}) {
  return run_process({{"sh", "-c", script}, {{"GREETING", "hello"}}, {}, limits});
}

}  // namespace

TEST_CASE("a process's output and ending are reported") {
  const ProcessResult result = shell("echo $GREETING; echo oops >&2; exit 7");
  CHECK(result.out == "hello\n");
  CHECK(result.err == "oops\n");
  CHECK(result.code == 7);
  CHECK(shell("kill -SEGV $$").ending == Ending::signalled);
  CHECK_THROWS_AS(run_process({{"no-such-program"}}), MachineError);
}

TEST_CASE("limits stop a process, even one that ignores signals") {
  CHECK(shell("trap '' XCPU TERM; while :; do :; done", {0.2}).ending == Ending::timed_out);
  const ProcessResult flood = shell("yes", {10, 1000});
  CHECK(flood.ending == Ending::flooded);
  CHECK(flood.out.size() == 1000);
  CHECK(shell("x=x; while :; do x=$x$x; done", {20, 1000, 50 << 20}).ending ==
        Ending::out_of_memory);
}

TEST_CASE("nothing outlives a process, even in a session of its own") {
  const ProcessResult result = shell("setsid sleep 100 & echo $!; sleep 0.1");
  CHECK(kill(std::stoi(result.out), 0) == -1);
}

}  // namespace course::test
