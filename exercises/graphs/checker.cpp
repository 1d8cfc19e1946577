#include <set>

#include "checker/timing.h"
#include "checker/work.h"
#include "support/language.h"
#include "transform_rule.h"

using namespace course;
using namespace course::checker;

namespace {

constexpr Template check_each_frame{
    "Each frame needs decode, left, right and mix, with the setting of its own song. A capture "
    "runs nothing, and a graph keeps the setting that it was captured with."};
constexpr Kind frames_skipped{ids::skipped_work,
                              "the kernel `{kernel}` runs {times}, but the frames need it {needed}",
                              "Run all the kernels of every frame."};
constexpr Kind wrong_setting{
    ids::wrong_output, "frame {frame} runs with the setting {used}, but its song has {wanted}",
    "Play the songs in order, each with its own setting."};
constexpr Kind channels_in_turn{
    ids::single_stream, "the kernels of left and right run one after the other",
    "Record an event after decode, and make the side stream wait for it. Queue right there. Then "
    "record an event in the side stream, and make the main stream wait for it before mix."};
constexpr Kind launched_one_by_one{
    ids::launch_bound,
    "the host launches {count} tiny kernels one by one\nLaunching one takes longer than running "
    "it, so the GPU waits for the host.",
    "Capture one frame into a graph, and launch that graph for each frame."};
constexpr Kind instantiates_again{
    ids::launch_bound,
    "this line launches {count} different executable graphs\nInstantiating a graph takes much "
    "longer than launching it.",
    "Call cudaGraphInstantiate once. For a new setting, capture again and call "
    "cudaGraphExecUpdate."};
constexpr Kind captures_too_much{
    ids::launch_bound,
    "the host queues or captures {queued} frames to play {frames}\nCapturing a kernel is work for "
    "the host too, so this saves little.",
    "Capture one frame for each song, and launch the graph many times."};

/// A student's kernel can have any name, but only a given one maps bytes.
bool is_given(const Call& call) { return call.action == Action::kernel && call.maps_bytes; }

std::vector<const Call*> kernels_named(const RunView& run, const std::string& name) {
  return calls_where(run, [&](const Call& call) { return is_given(call) && call.name == name; });
}

std::vector<const Call*> graph_launches(const RunView& run) {
  return calls_where(run, [](const Call& call) {
    return call.action == Action::record_event && call.name == graph_launch;
  });
}

void expect_all_kernels(const RunView& run) {
  for (const std::string name : {"decode", "left", "right", "mix"}) {
    const size_t each = name == "left" || name == "right" ? run.count("filters") : 1;
    const size_t needed = each * run.count("frames");
    const size_t launched = kernels_named(run, name).size();
    if (launched >= needed) continue;
    fail_with(finding_of(frames_skipped, {{"kernel", name},
                                          {"times", count_of(launched, nouns::time)},
                                          {"needed", count_of(needed, nouns::time)}}),
              Failure::faked);
  }
}

/// The sound shows only the sum of the settings, so their order is read from the trace.
void expect_songs_in_order(const RunView& run) {
  const auto mixes = kernels_named(run, "mix");
  if (mixes.size() != run.count("frames")) return;  // Other checks count the kernels.
  for (size_t frame = 0; frame < mixes.size(); ++frame) {
    const size_t song = frame * run.count("songs") / mixes.size();
    const size_t wanted = run.count("setting " + std::to_string(song));
    const auto used = static_cast<size_t>(mixes[frame]->rounds);
    if (used == wanted) continue;
    fail_with(finding_at(run, {mixes[frame]}, wrong_setting,
                         {{"frame", frame}, {"used", used}, {"wanted", wanted}}));
  }
}

/// Whether, in the last frame, each channel starts before the other one ends.
bool has_channels_side_by_side(const RunView& run) {
  const size_t filters = run.count("filters");
  const auto left = kernels_named(run, "left");
  const auto right = kernels_named(run, "right");
  if (std::min(left.size(), right.size()) < filters) return false;
  return left[left.size() - filters]->times.start < right.back()->times.end &&
         right[right.size() - filters]->times.start < left.back()->times.end;
}

/// The first frame of each song may run without the graph.
void expect_kernels_in_graphs(const RunView& run) {
  const auto alone =
      calls_where(run, [](const Call& call) { return is_given(call) && call.graph == 0; });
  if (10 * alone.size() <= calls_where(run, is_given).size()) return;
  fail(tr("the kernels are launched one by one"),
       finding_at(run, alone, launched_one_by_one, {{"count", with_commas(alone.size())}}));
}

void expect_one_executable_graph(const RunView& run) {
  const auto launches = graph_launches(run);
  if (launches.empty()) fail(tr("no graph is launched"));
  std::set<int> executables;  // The launches of one executable graph all record the same event.
  for (const Call* launch : launches) executables.insert(launch->event);
  if (executables.size() > 1) {
    fail(tr("it is instantiated more than once"),
         finding_at(run, launches, instantiates_again, {{"count", executables.size()}}));
  }
  if (run.count("queued frames") > 4 * run.count("songs")) {
    fail_with(finding_of(captures_too_much, {{"queued", run.count("queued frames")},
                                             {"frames", run.count("frames")}}));
  }
}

bool goes_beyond_skeleton(const RunView& run) {
  if (!run.run.finished && run.run.values.contains("captures")) return true;
  std::set<int> streams;
  for (const Call* kernel : calls_where(run, is_given)) {
    if (kernel->graph != 0) return true;
    streams.insert(kernel->stream.id);
  }
  return streams.size() > 1;
}

}  // namespace

TEST_SUITE("graphs") {
  TEST_CASE("the sound is right" * check_id("output") * points(5)) {
    expect_outputs(all_runs("output"), transformed, check_each_frame);
    for (const RunView& run : modelled_runs_if_any("output")) expect_songs_in_order(run);
    say("");  // Every run has the same size.
  }

  TEST_CASE("every frame runs all its kernels" * check_id("work") * points(5)) {
    for_each_right_run({"output", "timed"}, expect_all_kernels);
  }

  TEST_CASE("no races, memory faults or CUDA errors" * check_id("faults") * points(15)) {
    expect_no_races_or_faults();
    expect_no({ids::undocumented_sync});
  }

  TEST_CASE("left and right run at the same time" * check_id("fork") * points(5)) {
    require_right_output();
    const RunView run = modelled_runs("timed").front();
    if (has_channels_side_by_side(run)) return;
    fail(tr("one waits for the other"),
         finding_at(run, kernels_named(run, "right"), channels_in_turn));
  }

  TEST_CASE("one executable graph plays all the songs" * check_id("reuse") * points(10)) {
    require_right_output();
    expect_one_executable_graph(modelled_runs("timed").front());
  }

  TEST_CASE("a graph saves the time of the launches" * check_id("speed") * points(40) *
            role::goal) {
    require_right_output();
    expect_kernels_in_graphs(modelled_runs("timed").front());
    expect_speedup(1.5);
  }

  TEST_CASE("it uses a graph or a second stream" * check_id("attempt") * points(20) *
            role::attempt) {
    const std::optional<RunView> run = first_run_so_far("output");
    if (!run || !goes_beyond_skeleton(*run)) fail(tr("not yet"));
  }
}
