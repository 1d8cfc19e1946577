#include "checker/work.h"

#include <algorithm>
#include <set>

#include "analysis/dataflow.h"
#include "checker/session.h"

namespace course::checker {
namespace {

bool is_on_device(const Buffer& buffer) {
  return buffer.memory == Memory::device || buffer.memory == Memory::managed;
}

}  // namespace

void expect_round_trip(const RunView& run, const std::string& kernel, std::uint64_t bytes) {
  const Trace& trace = run.trace();
  const std::vector<std::uint64_t> useful = useful_bytes(trace);
  std::uint64_t uploaded = 0;
  std::uint64_t computed = 0;
  std::uint64_t downloaded = 0;
  for (size_t i = 0; i < trace.size(); ++i) {
    const Call& call = trace[i];
    if (call.direction == Direction::upload) uploaded += useful[i];
    if (call.direction == Direction::download) downloaded += useful[i];
    if (call.action != Action::kernel || call.name != kernel || !call.maps_bytes) continue;
    for (const Access& access : call.accesses) {
      if (is_on_device(run.symbols().buffers[access.buffer])) continue;
      fail("the kernel works on host memory",
           {"skipped-work", Severity::error,
            fmt::format("this kernel uses {} where it is, across the link\n"
                        "That is called zero-copy, and it is a fine idea when data is touched only "
                        "once. But this exercise is about copies.",
                        describe(run.symbols(), access.buffer)),
            "Upload the data, give the kernel device memory, and download the result.",
            locations_of(run.symbols(), {call.site})});
    }
    computed += useful[i];
  }
  // After a fault the counts are off, and the fault's own finding says why.
  for (const char* fault : {"out-of-bounds", "use-after-free"}) {
    if (has_finding(session().report.findings, fault)) return;
  }
  const auto expect_all = [&](std::uint64_t done, const std::string& how) {
    if (done >= bytes) return;
    const std::string message =
        fmt::format("{} of the result's {} {}", done == 0 ? "none" : "only " + with_commas(done),
                    counted(bytes, "byte"), how);
    fail(message,
         {"skipped-work", Severity::error, message,
          fmt::format("Upload every element, run it through `{}`, and download it.", kernel)});
  };
  expect_all(downloaded, "were downloaded");
  expect_all(computed, fmt::format("came from `{}`", kernel));
  expect_all(uploaded, "came from uploaded data");
}

void expect_device_memory_within(const RunView& run, std::uint64_t bytes,
                                 const std::string& budget) {
  const Symbols& symbols = run.symbols();
  std::set<BufferId> held;
  std::uint64_t total = 0;
  const auto hold = [&](BufferId id) {
    const Buffer& buffer = symbols.buffers[id];
    const bool students = symbols.location(buffer.site).line > 0;
    if (!students || !is_on_device(buffer) || !held.insert(id).second) return;
    total += buffer.bytes;
    if (total <= bytes) return;
    fail(
        fmt::format("{} at once", byte_size(total)),
        {"memory-budget", Severity::error,
         fmt::format(
             "with this allocation the code holds {} of device memory, and the budget is {} ({})",
             byte_size(total), byte_size(bytes), budget),
         "Allocate a few small buffers and reuse them, so that data larger than the GPU works too.",
         locations_of(symbols, {buffer.site})});
  };
  for (const Call& call : run.trace()) {
    // A buffer that is kept from an earlier call counts from its first use.
    for (const Access& access : call.accesses) hold(access.buffer);
    if (call.action == Action::allocate) hold(call.buffer);
    if (call.action == Action::free && held.erase(call.buffer) > 0)
      total -= symbols.buffers[call.buffer].bytes;
  }
}

Finding warning_at(const RunView& run, const std::vector<const Call*>& calls, const std::string& id,
                   const std::string& message, const std::string& fix) {
  std::vector<SiteId> sites;
  sites.reserve(calls.size());
  for (const Call* call : calls) sites.push_back(call->site);
  return {id, Severity::warning, message, fix, locations_of(run.symbols(), sites)};
}

}  // namespace course::checker
