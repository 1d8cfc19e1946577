#include <set>

#include "checker/attempt.h"
#include "checker/timing.h"
#include "overlap_rules.h"
#include "support/statistics.h"
#include "transform_rule.h"

using namespace course;
using namespace course::checker;

namespace {

constexpr size_t pieces_allowed = 8;

constexpr Template nothing_consumed{
    "`consume` got no results. Call `produce` until it returns 0, and give the results of each "
    "piece to `consume`."};
constexpr Template too_few_consumed{
    "`consume` got only {got} of the {all} results. After the last piece, deliver the pieces that "
    "are still in the ring, and wait for that."};
constexpr Template check_each_piece{
    "Check that `consume` gets the pieces in order, and that each copy, launch and call of "
    "`consume` uses the count of its own piece."};
constexpr Kind wrong_count{ids::wrong_output, "`consume` gets {got} results, but there are {all}",
                           "Give each piece to `consume` once, with the count of that piece."};
constexpr Kind large_pieces_skipped{
    ids::skipped_work, "with large pieces, some of the data does not go through the GPU",
    "Upload every piece, run `transform` on it with all its `rounds`, and download it."};
constexpr Kind copies_pageable{
    ids::pageable_copy, "this {operation} uses pageable memory",
    "Copy each piece into a pinned buffer with std::memcpy, and upload it from there. Download "
    "into a pinned buffer too."};
constexpr Kind pins_too_much{
    ids::memory_budget, "this line brings the pinned memory to {held}, and the limit is {limit}",
    "Use fewer slots. Allocate their buffers before the loop, and use them in turn."};
constexpr Kind uploads_alone{
    ids::low_overlap, "a kernel runs during only {percent}% of the time of these uploads",
    "Queue the upload of the next piece while the kernel of this piece runs. It needs another "
    "stream and another device buffer, and the host must not wait for that kernel first."};
constexpr Kind downloads_alone{
    ids::low_overlap, "a kernel runs during only {percent}% of the time of these downloads",
    "The kernel of the next piece must be able to start while this piece is downloaded. Queue it "
    "early, and in another stream than the download."};

NamedTexts counts_of(const RunView& run) {
  return {{"got", with_commas(run.count("consumed"))}, {"all", with_commas(run.count("n"))}};
}

Text advice_for(const Runs& runs) {
  for (const RunView& run : runs) {
    if (run.count("consumed") < run.count("n"))
      return {run.count("consumed") == 0 ? nothing_consumed : too_few_consumed, counts_of(run)};
  }
  return check_each_piece;
}

/// The timed run has no values, and its consumer reads only the ends of a piece. So this adds up
/// what was done, where the small runs follow each byte.
void expect_whole_work(const RunView& run) {
  double uploaded = 0;
  double transformed_once = 0;
  double downloaded = 0;
  for (const Call& call : run.trace()) {
    if (call.direction == Direction::upload) uploaded += call.bytes;
    if (call.direction == Direction::download) downloaded += call.bytes;
    if (call.action == Action::kernel && call.maps_bytes)
      transformed_once += static_cast<double>(call.accesses[1].bytes()) * call.rounds;
  }
  if (std::min({uploaded, transformed_once / run.value("rounds"), downloaded}) <
      run.value("n") * sizeof(float))
    fail_with(finding_of(large_pieces_skipped), Failure::faked);
}

void expect_pinned_copies(const RunView& run) {
  const auto copies = calls_where(
      run, [](const Call& call) { return call.pageable && call.direction != Direction::on_host; });
  if (copies.empty()) return;
  fail(tr("a copy uses pageable memory"), finding_at(run, {copies.front()}, copies_pageable,
                                                     {{"operation", noun_of(*copies.front())}}));
}

void expect_pinned_memory_within(const RunView& run, std::uint64_t limit) {
  constexpr std::uint64_t room_for_flags = 64 << 10;
  std::set<BufferId> held;
  std::uint64_t total = 0;
  const auto hold = [&](BufferId id) {
    const Buffer& buffer = run.symbols().buffers[id];
    const bool is_pinned = buffer.memory == Memory::pinned || buffer.memory == Memory::registered;
    const bool is_students = run.symbols().location(buffer.site).line > 0;
    if (!is_pinned || !is_students || !held.insert(id).second) return;
    total += buffer.bytes;
    if (total <= limit + room_for_flags) return;
    const NamedTexts sizes{{"held", byte_size(total)}, {"limit", byte_size(limit)}};
    fail(tr("it holds too much pinned memory"),
         finding_of(pins_too_much, sizes, locations_of(run.symbols(), {buffer.site})));
  };
  for (const Call& call : run.trace()) {
    // A buffer that is kept from an earlier call counts from its first use.
    for (const Access& access : call.accesses) hold(access.buffer);
    if (call.action == Action::allocate) hold(call.buffer);
    if (call.action == Action::free && held.erase(call.buffer) > 0)
      total -= run.symbols().buffers[call.buffer].bytes;
  }
}

/// Uses the model, which gives the same verdict everywhere, unless it cannot time this code.
void expect_copies_beside_kernels() {
  const Runs modelled = modelled_runs("timed");
  const Runs runs = has_reliable_time(modelled.front()) ? modelled : timed_runs("timed");
  const auto overlaps = [](const RunView& run) {
    return std::min(overlap_of(run, Direction::upload), overlap_of(run, Direction::download)) >=
           least_overlap;
  };
  if (std::ranges::any_of(runs, overlaps)) return;
  expect_overlap(runs.front(), Direction::upload, uploads_alone);
  expect_overlap(runs.front(), Direction::download, downloads_alone);
}

/// A program that stops early, or at the wrong piece, may have launched only its first kernel.
bool uses_gpu_for_results(const RunView& run) {
  const std::uint64_t written = written_by_kernels(run);
  if (written == 0 || !run.run.finished) return written > 0;
  const size_t consumed = run.count("consumed");
  return computes_on_gpu(run) || (consumed > 0 && written >= consumed * sizeof(float));
}

void show_share_of_bound(const Runs& runs) {
  std::vector<double> shares;
  for (const RunView& run : runs) {
    const Metrics metrics = metrics_of(run.trace());
    if (metrics.span_us > 0) shares.push_back(metrics.bound_us / metrics.span_us);
  }
  if (shares.empty()) return;
  show_figure(tr("share of the bound"), tr("{:.2f} ({}; 1 is the best possible)", median(shares),
                                           runs.front().time_source()));
}

}  // namespace

TEST_SUITE("ring") {
  TEST_CASE("the consumer gets every result, in order" * check_id("output") * points(5)) {
    expect_outputs(all_runs("output"), transformed, advice_for(all_runs("output")));
    for (const Runs& runs : {modelled_runs_if_any("output"), modelled_runs_if_any("timed")}) {
      for (const RunView& run : runs) {
        if (run.count("consumed") != run.count("n"))
          fail_with(finding_of(wrong_count, counts_of(run)));
      }
    }
  }

  TEST_CASE("every piece is uploaded, transformed and downloaded" * check_id("work") * points(5)) {
    for_each_right_run({"output"}, [](const RunView& run) {
      expect_round_trip(run, "transform", run.count("n") * sizeof(float));
    });
    expect_whole_work(modelled_runs("timed").front());
  }

  TEST_CASE("no races, memory faults or CUDA errors" * check_id("faults") * points(15)) {
    expect_no_races_or_faults();
    expect_no({ids::undocumented_sync});
  }

  TEST_CASE("the copies use pinned memory, and the memory limits hold" * check_id("memory") *
            points(10)) {
    require_right_output();
    const RunView run = modelled_runs("timed").front();
    const std::uint64_t limit = pieces_allowed * run.count("largest") * sizeof(float);
    expect_pinned_copies(run);
    expect_pinned_memory_within(run, limit);
    expect_device_memory_within(run, limit, Template{"8 pieces"});
  }

  TEST_CASE("uploads and downloads overlap kernels" * check_id("copies") * points(5)) {
    require_right_output();
    expect_copies_beside_kernels();
  }

  TEST_CASE("the CPU and the GPU work at the same time" * check_id("overlap") * points(40) *
            role::goal) {
    require_right_output();
    show_share_of_bound(timed_runs("timed"));
    expect_speedup(1.5);
  }

  TEST_CASE("the pieces go through a kernel" * check_id("attempt") * points(20) * role::attempt) {
    const std::optional<RunView> run = first_run_so_far("output");
    if (!run || !uses_gpu_for_results(*run)) fail(tr("not yet"));
  }
}
