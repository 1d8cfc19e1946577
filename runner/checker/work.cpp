#include "checker/work.h"

#include <algorithm>
#include <set>

#include "analysis/dataflow.h"
#include "analysis/happens_before.h"
#include "checker/session.h"
#include "findings/kinds.h"
#include "support/language.h"

namespace course::checker {
namespace {

bool is_on_device(const Buffer& buffer) {
  return buffer.memory == Memory::device || buffer.memory == Memory::managed;
}

std::vector<Location> lines_of(const RunView& run, const std::vector<const Call*>& calls) {
  std::vector<SiteId> sites;
  sites.reserve(calls.size());
  for (const Call* call : calls) sites.push_back(call->site);
  return locations_of(run.symbols(), sites);
}

}  // namespace

UsefulWork useful_work(const RunView& run) {
  const Trace& trace = run.trace();
  const std::vector<std::uint64_t> useful = useful_bytes(trace);
  UsefulWork work;
  for (size_t i = 0; i < trace.size(); ++i) {
    const Call& call = trace[i];
    if (call.direction == Direction::upload) work.uploaded += useful[i];
    if (call.direction == Direction::download) work.downloaded += useful[i];
    if (call.action == Action::kernel && useful[i] > 0) work.kernels.emplace_back(&call, useful[i]);
  }
  return work;
}

std::uint64_t UsefulWork::made_by(const std::function<bool(const Call&)>& counts) const {
  std::uint64_t total = 0;
  for (const auto& [kernel, bytes] : kernels) total += counts(*kernel) ? bytes : 0;
  return total;
}

std::uint64_t bytes_in(const RunView& run, const Call& call,
                       std::initializer_list<Memory> memories) {
  std::uint64_t total = 0;
  for (const Access& access : call.accesses) {
    const Memory memory = run.symbols().buffers[access.buffer].memory;
    if (std::count(memories.begin(), memories.end(), memory) > 0) total += access.bytes();
  }
  return total;
}

Text share_of_result(std::uint64_t done, std::uint64_t bytes) {
  return {done == 0 ? kinds::none_of_result : kinds::part_of_result,
          {{"done", with_commas(done)}, {"size", count_of(bytes, nouns::byte)}}};
}

void expect_all(std::uint64_t done, std::uint64_t bytes, const Kind& kind, NamedTexts arguments) {
  // After a fault the counts are off, and the fault's own finding says why.
  const Findings& findings = session().report.findings;
  if (done >= bytes || has_finding(findings, ids::out_of_bounds) ||
      has_finding(findings, ids::use_after_free))
    return;
  arguments.push_back({"share", share_of_result(done, bytes)});
  fail_with(finding_of(kind, arguments), Failure::faked);
}

void expect_all(std::uint64_t done, std::uint64_t bytes, const std::string& how,
                const std::string& fix) {
  expect_all(done, bytes, kinds::not_made_as_asked, {{"how", how}, {"advice", fix}});
}

void expect_round_trip(const RunView& run, const std::string& kernel, std::uint64_t bytes) {
  // A student's kernel can have any name, but only a lesson's own maps bytes.
  const auto is_given = [&](const Call& call) {
    return call.action == Action::kernel && call.name == kernel && call.maps_bytes;
  };
  for (const Call* call : calls_where(run, is_given)) {
    for (const Access& access : call->accesses) {
      if (is_on_device(run.symbols().buffers[access.buffer])) continue;
      session().current->failure = Failure::faked;
      fail(tr("the kernel works on host memory"),
           finding_at(run, {call}, kinds::kernel_uses_host_memory,
                      {{"buffer", name_of(run.symbols(), access.buffer)}}));
    }
  }
  const UsefulWork work = useful_work(run);
  const NamedTexts arguments{{"kernel", kernel},
                             {"advice", {kinds::make_round_trip, {{"kernel", kernel}}}}};
  expect_all(work.downloaded, bytes, kinds::not_downloaded, arguments);
  expect_all(work.made_by(is_given), bytes, kinds::not_from_kernel, arguments);
  expect_all(work.uploaded, bytes, kinds::not_uploaded, arguments);
}

void expect_device_memory_within(const RunView& run, std::uint64_t bytes, const Text& budget) {
  const Symbols& symbols = run.symbols();
  std::set<BufferId> held;
  std::uint64_t total = 0;
  const auto hold = [&](BufferId id) {
    const Buffer& buffer = symbols.buffers[id];
    const bool students = symbols.location(buffer.site).line > 0;
    if (!students || !is_on_device(buffer) || !held.insert(id).second) return;
    total += buffer.bytes;
    if (total <= bytes) return;
    fail(tr("{} at the same time", byte_size(total)),
         finding_of(kinds::over_memory_budget,
                    {{"held", byte_size(total)}, {"size", byte_size(bytes)}, {"budget", budget}},
                    locations_of(symbols, {buffer.site})));
  };
  const auto release = [&](BufferId id) {
    if (held.erase(id) > 0) total -= symbols.buffers[id].bytes;
  };
  const Trace& trace = run.trace();
  HappensBefore order(trace);
  std::vector<CallId> queued_frees;
  for (CallId id = 0; id < std::ssize(trace); ++id) {
    const Call& call = trace[id];
    order.advance_to(id);
    if (call.action == Action::allocate) {
      // A queued free makes room only for an allocation that is certain to come after it.
      std::erase_if(queued_frees, [&](CallId queued) {
        const bool is_over = order.precedes(queued, Promise::observed);
        if (is_over) release(trace[queued].buffer);
        return is_over;
      });
      hold(call.buffer);
    }
    // A buffer that is kept from an earlier call counts from its first use.
    for (const Access& access : call.accesses) hold(access.buffer);
    if (call.action == Action::free && is_queued(call)) queued_frees.push_back(id);
    if (call.action == Action::free && !is_queued(call)) release(call.buffer);
  }
}

Finding finding_at(const RunView& run, const std::vector<const Call*>& calls, const Kind& kind,
                   const NamedTexts& arguments) {
  return finding_of(kind, arguments, lines_of(run, calls));
}

Finding warning_at(const RunView& run, const std::vector<const Call*>& calls, const std::string& id,
                   const std::string& message, const std::string& fix) {
  return {id, Severity::warning, message, fix, lines_of(run, calls)};
}

}  // namespace course::checker
