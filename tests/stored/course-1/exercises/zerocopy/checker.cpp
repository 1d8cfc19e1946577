#include "analysis/metrics.h"
#include "checker/timing.h"
#include "checker/work.h"
#include "transform_rule.h"

using namespace course;
using namespace course::checker;

namespace {

bool is_transfer(const Call& call) {
  return call.direction == Direction::upload || call.direction == Direction::download;
}

std::uint64_t bytes_across_link(const RunView& run, const Call& call) {
  if (is_transfer(call)) return call.bytes;
  if (call.action == Action::host_code) return bytes_in(run, call, {Memory::managed});
  return call.action == Action::kernel ? bytes_in(run, call, {Memory::pinned, Memory::registered})
                                       : 0;
}

void expect_no_copies(const RunView& run) {
  const auto is_in = [&](const Access& access, const char* array) {
    return access.begin() - run.count(array) < run.count("n") * sizeof(float);
  };
  const auto calls = calls_where(run, [&](const Call& call) {
    if (call.action == Action::allocate)
      return run.symbols().buffers[call.buffer].memory == Memory::device;
    return call.action == Action::copy ||
           (call.maps_bytes && !(is_in(call.accesses[0], "in") && is_in(call.accesses[1], "out")));
  });
  if (calls.empty()) return;
  fail("it uses another buffer, or a copy",
       warning_at(run, calls, "redundant-copy",
                  "this GPU can map host memory, so the data needs no copy and no device memory",
                  "Give the kernel `in` and `out` themselves, and wait for it."));
}

void expect_two_crossings(const RunView& run) {
  double crossings = 0;
  for (const Call& call : run.trace())
    crossings +=
        static_cast<double>(bytes_across_link(run, call)) / (run.value("n") * sizeof(float));
  if (crossings < 2.01) return;
  const auto message = fmt::format("each element crosses the link {:.3g} times", crossings);
  fail(
      message,
      warning_at(
          run, calls_where(run, [&](const Call& call) { return bytes_across_link(run, call) > 0; }),
          "repeated-loads", message, "Keep the data in device memory between the passes."));
}

void expect_no_mapping(const RunView& run) {
  const auto calls = calls_where(run, [&](const Call& call) {
    return call.action == Action::kernel && bytes_across_link(run, call) > 0;
  });
  if (calls.empty()) return;
  Finding finding = warning_at(run, calls, "wrong-memory",
                               "this kernel uses host memory, although `gpu.canMapHostMemory` is 0",
                               "On such a GPU, upload the data and download the result.");
  finding.severity = Severity::error;
  fail("the kernel uses host memory there", finding);
}

}  // namespace

TEST_SUITE("zerocopy") {
  TEST_CASE("every element is right" * points(20)) {
    expect_outputs(
        all_runs("once"), transformed,
        "That is from transform_once. Check the kernel's arrays, its grid, and the wait.");
    expect_outputs(all_runs("unmapped"), transformed,
                   "That is from transform_once, on a GPU that cannot map host memory.");
    expect_outputs(all_runs("repeatedly"), transformed,
                   "That is from transform_repeatedly. Each element needs `passes` passes of "
                   "`rounds` rounds.");
    for (const char* name : {"timed", "many passes"})
      expect_outputs_by_trace(modelled_runs_if_any(name));
  }

  TEST_CASE("every element goes through transform" * points(5) * gate) {
    for (const char* name : {"once", "unmapped", "repeatedly", "timed", "many passes"}) {
      for (const RunView& run : modelled_runs(name)) {
        expect_all(useful_work(run).made_by([](const Call& kernel) { return kernel.maps_bytes; }),
                   run.count("n") * sizeof(float), "came from `transform`",
                   "Run every element through `transform`.");
      }
    }
  }

  TEST_CASE("no races, memory faults or CUDA errors" * points(15) * gate) {
    expect_no_races_or_faults();
    expect_no({"undocumented-sync"});
  }

  TEST_CASE("a single pass makes no copies, and beats them" * points(25)) {
    for (const char* name : {"timed", "once"}) {
      for (const RunView& run : modelled_runs(name)) expect_no_copies(run);
    }
    expect_speedup(1.5);
  }

  TEST_CASE("it falls back to copies where memory cannot be mapped" * points(10)) {
    for (const RunView& run : modelled_runs("unmapped")) expect_no_mapping(run);
  }

  TEST_CASE("over many passes, the data crosses the link once each way" * points(25)) {
    const RunView shown = timed_runs("many passes").front();
    show_figure("8 passes", fmt::format("{} ({})", duration(metrics_of(shown.trace()).span_us),
                                        shown.measured() ? "measured" : "modelled"));
    for (const char* name : {"many passes", "repeatedly"}) {
      for (const RunView& run : modelled_runs(name)) expect_two_crossings(run);
    }
  }
}
