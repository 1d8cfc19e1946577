#include <set>

#include "analysis/conflicts.h"
#include "analysis/metrics.h"
#include "analysis/ordering.h"
#include "checker/attempt.h"
#include "checker/timing.h"
#include "pipeline_rules.h"

using namespace course;
using namespace course::checker;

namespace {

constexpr Kind engines_share_stream{
    ids::single_stream, "{operation} is in the same stream as {other}",
    "In this exercise, give each engine its own stream, and order the streams with events."};
constexpr Kind waits_too_soon{ids::host_sync,
                              "the host waits here, and cannot queue work during the wait",
                              "Make the stream wait instead, with cudaStreamWaitEvent."};
constexpr Countable copy_engine{{"{count} copy engine"}, {"{count} copy engines"}};
constexpr Kind wrong_engine_answer{
    ids::wrong_output, "the answer should be {answer} for a GPU with {engines}",
    "Each direction needs an engine. `gpu.asyncEngineCount` says how many there are."};

void expect_one_engine_to_a_stream(const RunView& run, bool copies_share_an_engine) {
  const auto engine_of = [&](const Call& call) {
    return copies_share_an_engine && row_of(call) == Row::download ? Row::upload : row_of(call);
  };
  std::map<int, const Call*> first_in_stream;
  for (const Call& call : run.trace()) {
    if (call.graph != 0) continue;  // CUDA chooses the streams for the nodes of a graph.
    if (call.action != Action::kernel && call.direction != Direction::upload &&
        call.direction != Direction::download)
      continue;
    const Call& first = *first_in_stream.try_emplace(call.stream.id, &call).first->second;
    if (engine_of(first) == engine_of(call)) continue;
    fail_with(finding_at(run, {&call, &first}, engines_share_stream,
                         {{"operation", this_operation(call)},
                          {"other", the_operation(first, run.symbols(), first.site)}}));
  }
}

void expect_no_wait_before_all_is_queued(const RunView& run) {
  const auto operations = calls_where(run, is_operation);
  const std::vector<Step> steps = order(run.trace());
  const auto waits = calls_where(run, [&](const Call& call) {
    return !operations.empty() && &call > operations.front() && &call < operations.back() &&
           steps[&call - run.trace().data()].hold != Hold::none;
  });
  if (waits.empty()) return;
  fail(tr("the host waits while there is work left to queue"),
       finding_at(run, waits, waits_too_soon));
}

/// The skeleton lacks three waits: each lets work on one engine overtake work on another.
bool lacks_all_three_waits(const RunView& run) {
  std::set<std::pair<std::optional<Row>, std::optional<Row>>> unordered;
  find_conflicts(run.trace(), [&](const Conflict& conflict) {
    unordered.emplace(row_of(run.trace()[conflict.earlier]), row_of(run.trace()[conflict.later]));
  });
  return unordered.contains({Row::kernel, Row::upload}) &&
         unordered.contains({Row::download, Row::kernel}) &&
         unordered.contains({Row::kernel, Row::download});
}

}  // namespace

TEST_SUITE("events") {
  TEST_CASE("every element is right" * check_id("output") * points(5)) {
    expect_pipeline_outputs();
  }

  TEST_CASE("every element makes the round trip, through at most 8 chunks" *
            shown_as("every element is uploaded, transformed and downloaded, with device memory "
                     "for at most 8 chunks") *
            check_id("work") * points(5)) {
    expect_pipeline_round_trips();
    expect_at_most_8_chunks();
  }

  TEST_CASE("no races, memory faults or CUDA errors" * check_id("faults") * points(15)) {
    expect_no_races_or_faults();
    expect_no({ids::undocumented_sync});
  }

  TEST_CASE("each engine has its stream, and the host waits only at the end" *
            shown_as("each engine has its own stream, and the host waits only at the end") *
            check_id("streams") * points(10)) {
    expect_no_wait_before_all_is_queued(modelled_runs("timed").front());
    expect_one_engine_to_a_stream(modelled_runs("timed").front(),
                                  modelled_runs("engines").front().count("engines") < 2);
  }

  TEST_CASE("copies overlap kernels" * check_id("overlap") * points(40) * role::goal) {
    expect_speedup(1.5);
  }

  TEST_CASE("copies_both_ways_at_once goes by the number of engines" *
            shown_as("copies_both_ways_at_once uses the number of copy engines") *
            check_id("engines") * points(5)) {
    const RunView run = timed_runs("engines").front();
    show_figure("asyncEngineCount", tr("{} on {}", run.count("engines"), run.recording.device));
    for (int engines = 0; engines <= 3; ++engines) {
      if ((run.value(std::to_string(engines)) != 0) == (engines >= 2)) continue;
      fail_with(finding_of(wrong_engine_answer, {{"answer", engines >= 2 ? "true" : "false"},
                                                 {"engines", count_of(engines, copy_engine)}}));
    }
  }

  TEST_CASE("at least one of the missing waits is in place" *
            shown_as("at least one of the missing waits is added") * check_id("attempt") *
            points(20) * role::attempt) {
    const std::optional<RunView> run = first_run_so_far("output");
    if (!run || !queues_work_in_streams() || lacks_all_three_waits(*run)) fail(tr("not yet"));
  }
}
