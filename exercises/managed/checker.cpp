#include "analysis/ordering.h"
#include "checker/timing.h"
#include "overlap_rules.h"
#include "transform_rule.h"

using namespace course;
using namespace course::checker;

namespace {

constexpr Template from_limited_gpu{
    "That is on a GPU that cannot prefetch. Leave out only the prefetches and the advice there."};
constexpr Kind not_transformed{ids::skipped_work, "{share} came from `transform`",
                               "Run every element through `transform`."};
constexpr Kind uses_other_memory{
    ids::skipped_work, "this kernel uses other memory than `in` and `out`",
    "Give the kernel the managed arrays themselves, and move their pages with prefetches."};
constexpr Kind kernel_faults{
    ids::managed_migration,
    "this kernel takes page faults on {size} of managed memory\nThose pages are not on the GPU "
    "when it starts, so its threads wait for them.",
    "Before the launch, prefetch the chunk of `in` and the chunk of `out` to the device, in the "
    "kernel's stream. The size is in bytes."};
constexpr Kind prefetch_not_awaited{
    ids::managed_migration,
    "this kernel can start before the prefetch of its data has ended\nIts results are right, but "
    "it takes page faults.",
    "Queue the prefetch in the kernel's stream, or make that stream wait for it with an event."};
constexpr Kind leaves_too_soon{
    ids::managed_migration,
    "this prefetch can take pages to the host before the kernel has written them\nThe results are "
    "right, but page faults move those pages twice more.",
    "Queue the prefetch in the kernel's stream, or make its stream wait for the kernel with an "
    "event."};
constexpr Kind leaves_before_the_launch{
    ids::managed_migration,
    "this prefetch takes pages to the host before the kernel that uses them\nThe results are "
    "right, but the kernel takes page faults.",
    "Prefetch to the device before the launch, and to the host after it."};
constexpr Kind host_faults{
    ids::managed_migration,
    "the host takes page faults on {size} when it reads `out`\nThe results are still on the GPU.",
    "After each kernel, prefetch its chunk of `out` to cudaCpuDeviceId, in the same stream."};
constexpr Kind input_comes_back{
    ids::managed_migration,
    "{size} of `in` must move back to the host, although it has not changed",
    "Before the first prefetch, give `in` the advice cudaMemAdviseSetReadMostly. The GPU then gets "
    "a copy of each page, and the host keeps its own. The size of the advice is in bytes."};
constexpr Kind uploads_alone{
    ids::low_overlap,
    "a kernel runs during only {percent}% of the time of the prefetches to the device",
    "Prefetch one chunk at a time, and give neighbouring chunks different streams. Queue nothing "
    "in the default stream."};
constexpr Kind downloads_alone{
    ids::low_overlap,
    "a kernel runs during only {percent}% of the time of the prefetches to the host",
    "Prefetch each chunk right after its kernel, and give neighbouring chunks different streams."};
constexpr Kind prefetches_anyway{
    ids::cuda_error, "this prefetch is made although `gpu.concurrentManagedAccess` is 0",
    "On such a GPU the call fails. Leave it out there."};

bool is_transform(const Call& call) { return call.action == Action::kernel && call.maps_bytes; }

bool is_in(const RunView& run, const Access& access, const char* array) {
  return access.begin() - run.count(array) < run.count("n") * sizeof(float);
}

bool uses(const RunView& run, const Call& call, const char* array) {
  return std::ranges::any_of(call.accesses,
                             [&](const Access& access) { return is_in(run, access, array); });
}

/// A few pages at the edges of the chunks may move by faults in a right answer too.
bool is_much(const RunView& run, std::uint64_t bytes) {
  return 16 * bytes > run.count("n") * sizeof(float);
}

std::uint64_t faulted_in(const std::vector<const Call*>& calls) {
  std::uint64_t total = 0;
  for (const Call* call : calls) total += call->faulted_bytes;
  return total;
}

std::uint64_t faulted_by_host(const RunView& run, const char* array) {
  return faulted_in(calls_where(
      run, [&](const Call& call) { return !is_operation(call) && uses(run, call, array); }));
}

void expect_transform_in_place(const RunView& run) {
  expect_all(useful_work(run).made_by(is_transform), run.count("n") * sizeof(float),
             not_transformed);
  const auto others = calls_where(run, [&](const Call& call) {
    return is_transform(call) && std::ranges::any_of(call.accesses, [&](const Access& access) {
             return !is_in(run, access, "in") && !is_in(run, access, "out");
           });
  });
  if (!others.empty())
    fail(tr("the kernel uses other memory"), finding_at(run, others, uses_other_memory));
}

bool share_bytes(const Call& prefetch, const Call& kernel) {
  return std::ranges::any_of(kernel.accesses, [&](const Access& access) {
    return access.begin() < prefetch.accesses[0].end() &&
           prefetch.accesses[0].begin() < access.end();
  });
}

/// sim moves pages in the order of the calls. On a GPU, a prefetch helps only if it also has its
/// place in time: before the kernel on the way to the device, and after it on the way back.
void expect_prefetches_in_order(const RunView& run) {
  const auto kernels = calls_where(run, is_transform);
  for (const Call* prefetch : calls_where(run, is_prefetch)) {
    if (prefetch->bytes == 0) continue;
    for (const Call* kernel : kernels) {
      if (!share_bytes(*prefetch, *kernel)) continue;
      if (prefetch->direction == Direction::upload && prefetch < kernel &&
          prefetch->times.end > kernel->times.start)
        fail_with(finding_at(run, {kernel, prefetch}, prefetch_not_awaited));
      if (prefetch->direction == Direction::download && prefetch > kernel &&
          prefetch->times.start < kernel->times.end)
        fail_with(finding_at(run, {prefetch, kernel}, leaves_too_soon));
    }
  }
}

void expect_no_page_faults(const RunView& run) {
  const auto kernels = calls_where(run, [](const Call& call) {
    return call.action == Action::kernel && call.faulted_bytes > 0;
  });
  if (const std::uint64_t bytes = faulted_in(kernels); is_much(run, bytes)) {
    const Call* first = kernels.front();
    for (const Call* prefetch : copies_in(run, Direction::download)) {
      if (is_prefetch(*prefetch) && prefetch < first && share_bytes(*prefetch, *first))
        fail_with(finding_at(run, {prefetch, first}, leaves_before_the_launch));
    }
    fail(tr("the kernels take page faults"),
         finding_at(run, kernels, kernel_faults, {{"size", byte_size(bytes)}}));
  }
  if (const std::uint64_t bytes = faulted_by_host(run, "out"); is_much(run, bytes))
    fail(tr("the host takes page faults"), finding_of(host_faults, {{"size", byte_size(bytes)}}));
  expect_prefetches_in_order(run);
}

}  // namespace

TEST_SUITE("managed") {
  TEST_CASE("every element is right" * check_id("output") * points(5)) {
    expect_outputs(all_runs("output"), transformed);
    expect_outputs(all_runs("limited"), transformed, from_limited_gpu);
    expect_outputs_by_trace(modelled_runs_if_any("timed"));
    say("");  // The count of sizes would be that of the last comparison only.
  }

  TEST_CASE("transform works on the managed arrays" * check_id("work") * points(5)) {
    for_each_right_run({"output", "limited", "timed"}, expect_transform_in_place);
  }

  TEST_CASE("no races, memory faults or CUDA errors" * check_id("faults") * points(15)) {
    expect_no_races_or_faults();
    expect_no({ids::undocumented_sync});
  }

  TEST_CASE("prefetches take the place of page faults" * check_id("prefetch") * points(40) *
            role::goal) {
    require_right_output();
    if (timed_runs("timed").front().measured()) {
      show_figure(tr("moves of pages"), tr("your time includes them, but the timeline and the "
                                           "bound do not. Add --backend sim to see them"));
    }
    expect_no_page_faults(modelled_runs("timed").front());
    if (timed_runs("timed").front().count("can prefetch") == 0)
      return say(tr("judged on sim, because this GPU cannot prefetch"));
    // The page faults above tell right from wrong. An H100 gains about 2.2, so this mark is low.
    expect_speedup(1.3);
  }

  // A GPU does not record when pages move, so the model decides the next two checks.
  TEST_CASE("prefetches overlap kernels" * check_id("overlap") * points(5)) {
    require_right_output();
    const RunView run = modelled_runs("timed").front();
    if (copies_in(run, Direction::download).empty()) fail(tr("nothing is prefetched to the host"));
    // With other advice, the kernel reads `in` where it is.
    if (!copies_in(run, Direction::upload).empty())
      expect_overlap(run, Direction::upload, uploads_alone);
    expect_overlap(run, Direction::download, downloads_alone);
  }

  TEST_CASE("the host keeps its copy of the input" * check_id("advice") * points(5)) {
    require_right_output();
    const RunView run = modelled_runs("timed").front();
    std::uint64_t bytes = faulted_by_host(run, "in");
    for (const Call* copy : copies_in(run, Direction::download))
      bytes += uses(run, *copy, "in") ? copy->bytes : 0;
    if (!is_much(run, bytes)) return;
    fail(tr("the input moves to the GPU and back"),
         finding_of(input_comes_back, {{"size", byte_size(bytes)}}));
  }

  TEST_CASE("it also works on a GPU that cannot prefetch" * check_id("fallback") * points(5)) {
    const RunView run = modelled_runs("limited").front();
    const auto prefetches = calls_where(run, is_prefetch);
    if (prefetches.empty()) return;
    fail(tr("it prefetches there too"), finding_at(run, prefetches, prefetches_anyway));
  }

  TEST_CASE("it prefetches" * check_id("attempt") * points(20) * role::attempt) {
    const std::optional<RunView> run = first_run_so_far("output");
    if (!run || calls_where(*run, is_prefetch).empty() ||
        (run->run.finished && calls_where(*run, is_transform).empty()))
      fail(tr("not yet"));
  }
}
