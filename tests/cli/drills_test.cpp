// Right and wrong answers to the drills, each a few edits away from the skeleton.
#include "edits.h"
#include "toolchain/toolkit.h"

namespace course::test {
namespace {

struct DrillAnswer {
  const char* drill;
  const char* name;
  const char* finding;  ///< Empty for a right answer.
  std::vector<Edit> edits;
};

// clang-format off
const std::vector<DrillAnswer> drill_answers{
    {"drill1", "waits at the end of each turn", "",
     {{"(target, width);", "(target, width); cudaDeviceSynchronize();"}}},
    {"drill1", "waits for an event after the upload", "",
     {{"cudaStream_t stream;", "cudaStream_t stream; cudaEvent_t sent; cudaEventCreate(&sent);"},
      {"double_values<<<", "cudaEventRecord(sent, stream); double_values<<<"},
      {"std::memcpy", "cudaEventSynchronize(sent); std::memcpy"}}},
    {"drill1", "has room for every row", "",
     {{"&pinned, bytes", "&pinned, rows * bytes"}, {"pinned, table", "pinned + row * width, table"},
      {"target, pinned,", "target, pinned + row * width,"}}},
    {"drill1", "takes 64 buffers in turn, and never waits", "race",
     {{"&pinned, bytes", "&pinned, 64 * bytes"}, {"pinned, table", "pinned + row % 64 * width, table"},
      {"target, pinned,", "target, pinned + row % 64 * width,"}}},
    {"drill1", "waits after filling the buffer", "race",
     {{"CUDA_CHECK(cudaMemcpyAsync", "cudaStreamSynchronize(stream); CUDA_CHECK(cudaMemcpyAsync"}}},
    {"drill1", "sleeps", "race",
     {{"<cstring>", "<cstring>\n#include <unistd.h>"}, {"std::memcpy", "usleep(1000); std::memcpy"}}},
    {"drill1", "uploads from pageable memory", "pageable-copy",
     {{"target, pinned,", "target, table + row * width,"}}},
    {"drill1", "sends only one row", "wrong-output", {{"row < rows", "row < 1"}}},
    {"drill1", "leaks the buffer", "leak",
     {{"std::memcpy", "cudaStreamSynchronize(stream); std::memcpy"},
      {"CUDA_CHECK(cudaFreeHost(pinned));", ""}}},

    {"drill2", "waits for the device", "", {{"long long sum = 0;", "cudaDeviceSynchronize(); long long sum = 0;"}}},
    {"drill2", "uses a blocking copy", "",
     {{"cudaMemcpyAsync", "cudaMemcpy"}, {"ToHost, stream", "ToHost"}}},
    {"drill2", "polls the stream", "",
     {{"long long sum = 0;", "while (cudaStreamQuery(stream) != cudaSuccess) {} long long sum = 0;"}}},
    {"drill2", "asks once and ignores the answer", "race",
     {{"long long sum = 0;", "cudaStreamQuery(stream); long long sum = 0;"}}},
    {"drill2", "waits before the download", "race", {{"cudaGetLastError()", "cudaDeviceSynchronize()"}}},
    {"drill2", "waits after the loop", "race", {{"return sum;", "cudaDeviceSynchronize(); return sum;"}}},
    {"drill2", "adds in an int", "wrong-output", {{"long long sum = 0;", "cudaDeviceSynchronize(); int sum = 0;"}}},
    {"drill2", "squares on the host", "skipped-work",
     {{"values[i] *= values[i];", "values[i] += 0;"}, {"+= squares[i]", "+= squares[i] * squares[i]"},
      {"long long sum = 0;", "cudaDeviceSynchronize(); long long sum = 0;"}}},
    {"drill2", "prints a sum and does nothing", "wrong-output",
     {{"cudaStream_t stream;", "std::puts(\"sum is right\"); return 0; cudaStream_t stream;"}}},

    {"drill3", "queues each download one turn later", "",
     {{"CUDA_CHECK(cudaMemcpy(out + first, clip, bytes, cudaMemcpyDeviceToHost));",
       "if (i > 0) cudaMemcpyAsync(out + first - length, clip - length, bytes, cudaMemcpyDefault, streams[(i - 1) % 4]);"
       "if (i == clips - 1) cudaMemcpyAsync(out + first, clip, bytes, cudaMemcpyDefault, stream);"}}},
    {"drill3", "uses three streams", "",
     {{"cudaMemcpy(", "cudaMemcpyAsync("}, {"ToHost)", "ToHost, stream)"}, {"i % 4", "i % 3"}}},
    {"drill3", "downloads in the default stream", "default-stream", {{"cudaMemcpy(", "cudaMemcpyAsync("}}},
    {"drill3", "downloads in the next stream", "race",
     {{"cudaMemcpy(", "cudaMemcpyAsync("}, {"ToHost)", "ToHost, streams[(i + 1) % 4])"}}},
    {"drill3", "does fewer rounds", "wrong-output", {{"length, rounds);", "length, 1);"}}},
    {"drill3", "downloads nothing", "wrong-output",
     {{"CUDA_CHECK(cudaMemcpy(out + first, clip, bytes, cudaMemcpyDeviceToHost));", ""}}},

    {"drill4", "uses one stream", "", {{"0, second>>>", "0, first>>>"}}},
    {"drill4", "waits on the host", "", {{"add<<<", "cudaStreamSynchronize(second); add<<<"}}},
    {"drill4", "adds in the default stream", "", {{"add<<<blocks, 256, 0, first", "add<<<blocks, 256"}}},
    {"drill4", "waits before it records", "race",
     {{"add<<<", "cudaEvent_t e; cudaEventCreate(&e); cudaStreamWaitEvent(first, e, 0); cudaEventRecord(e, second); add<<<"}}},
    {"drill4", "makes the wrong stream wait", "race",
     {{"add<<<", "cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, first); cudaStreamWaitEvent(second, e, 0); add<<<"}}},
    {"drill4", "adds in the other stream", "race", {{"add<<<blocks, 256, 0, first", "add<<<blocks, 256, 0, second"}}},
    {"drill4", "does not scale the music", "wrong-output", {{"scale<<<blocks, 256, 0, second>>>(music, 2, n);", ""}}},

    {"drill5", "waits at the start of each step", "", {{"if (t < half)", "__syncthreads(); if (t < half)"}}},
    {"drill5", "lets one thread add", "",
     {{"if (t < half) sums[t] += sums[t + half];",
       "if (t == 0) for (int i = 0; i < half; ++i) sums[i] += sums[i + half];"}}},
    {"drill5", "waits after the loop", "kernel-race", {{"if (t == 0)", "__syncthreads(); if (t == 0)"}}},
    {"drill5", "waits only for its warp", "kernel-race", {{"if (t < half)", "__syncwarp(); if (t < half)"}}},
    {"drill5", "uses volatile", "kernel-race", {{"__shared__ int", "__shared__ volatile int"}}},
    {"drill5", "does no steps", "wrong-output", {{"half > 0", "false"}}},

    {"drill6", "counts in device memory", "",
     {{"&in_block[scores[i]]", "&counts[scores[i]]"}, {"if (t < score_count) counts[t] += in_block[t];", ""}}},
    {"drill6", "launches one block at a time", "",
     {{"count_part<<<(n + 255) / 256, 256>>>(scores, n, counts);",
       "for (int i = 0; i < n; i += 256) count_part<<<1, 256>>>(scores + i, n - i, counts);"}}},
    {"drill6", "uses a fence", "kernel-race", {{"+= in_block[t];", "+= in_block[t]; __threadfence();"}}},
    {"drill6", "uses volatile", "kernel-race", {{"counts[t] +=", "((volatile int*)counts)[t] +="}}},
    {"drill6", "uses volatile, and then a fence", "kernel-race",
     {{"counts[t] += in_block[t];", "((volatile int*)counts)[t] += in_block[t]; __threadfence();"}}},
    {"drill6", "uses an atomic of the block", "kernel-race",
     {{"counts[t] += in_block[t];", "atomicAdd_block(&counts[t], in_block[t]);"}}},
    {"drill6", "launches only one block", "wrong-output", {{"(n + 255) / 256", "1"}}},

    {"drill7", "clears the element first", "", {{"if (t == 0 &&", "if (t == 0) tile[0] = 0; if (t == 0 &&"}}},
    {"drill7", "does not read the element", "", {{"= tile[t] +", "= (i > 0 ? tile[t] : 0) +"}}},
    {"drill7", "reads before the array", "out-of-bounds", {{"t == 0 && i > 0", "t == 0"}}},
    {"drill7", "lets every thread clear it", "kernel-race", {{"if (t == 0 &&", "tile[0] = 0; if (t == 0 &&"}}},
    {"drill7", "uses volatile", "uninitialized-read", {{"__shared__ int", "__shared__ volatile int"}}},
    {"drill7", "skips the first result", "wrong-output", {{"if (i < n) out", "if (i > 0 && i < n) out"}}},

    {"drill8", "waits for the default stream", "", {{"cudaGetLastError()", "cudaStreamSynchronize(0)"}}},
    {"drill8", "times with events", "",
     {{"const Clock::time_point start = Clock::now();",
       "cudaEvent_t start, stop; cudaEventCreate(&start); cudaEventCreate(&stop); cudaEventRecord(start);"},
      {"const Clock::time_point stop = Clock::now();",
       "cudaEventRecord(stop); cudaEventSynchronize(stop); float ms = 0; cudaEventElapsedTime(&ms, start, stop);"},
      {"std::chrono::duration<double, std::micro>(stop - start).count()", "1000 * ms"}}},
    {"drill8", "reads the clock in a host function", "",
     {{"const Clock::time_point stop = Clock::now();",
       "Clock::time_point stop; cudaLaunchHostFunc(0, [](void* p) { *(Clock::time_point*)p = Clock::now(); }, &stop);"}}},
    {"drill8", "waits before the launch", "timer-without-sync", {{"transform<<<", "cudaDeviceSynchronize(); transform<<<"}}},
    {"drill8", "times the download too", "wrong-output",
     {{"const Clock::time_point stop = Clock::now();", ""}, {"(stop - start)", "(Clock::now() - start)"}}},
    {"drill8", "returns a constant", "wrong-output",
     {{"Clock::now()", "{}"}, {"std::chrono::duration<double, std::micro>(stop - start).count()", "200"}}},
    {"drill8", "launches nothing", "wrong-output",
     {{"transform<<<(n + 255) / 256, 256>>>(device, device, n, rounds);", ""}}},
};
// clang-format on

std::string skeleton_of_drill(const std::string& drill) {
  return read_file(fs::path("exercises") / drill / "original" / (drill + ".cu"));
}

void check_drill_answers(const std::string& backend, const Environment& environment) {
  for (const DrillAnswer& answer : drill_answers) {
    const json report = check_source(
        answer.drill, edited(skeleton_of_drill(answer.drill), answer.edits), backend, environment);
    INFO(std::string(answer.drill), ": ", std::string(answer.name), "\n",
         report.at("checks").dump(), report.at("findings").dump(1));
    const std::vector<std::string> found = alarms(report);
    check_score_band(report);
    const bool is_right = *answer.finding == '\0';
    CHECK(report.at("verdict") == (is_right ? "pass" : "fail"));
    CHECK((is_right ? found.empty() : std::ranges::count(found, answer.finding) > 0));
    const bool avoids_the_work = contains("skipped-work wrong-output", answer.finding);
    if (!is_right && avoids_the_work) CHECK(report.at("score") == 0);
  }
}

}  // namespace

TEST_SUITE("drills") {
  TEST_CASE("each drill has one fault, which is found on its line") {
    const std::vector<std::pair<const char*, const char*>> faults{
        {"race", "std::memcpy"},
        {"race", "sum +="},
        {"blocking-copy", "cudaMemcpy("},
        {"race", "add<<<"},
        {"kernel-race", "sums[t] +="},
        {"kernel-race", "counts[t] +="},
        {"uninitialized-read", "out[i] ="},
        {"timer-without-sync", "stop ="}};
    for (size_t i = 0; i < faults.size(); ++i) {
      const std::string drill = "drill" + std::to_string(i + 1);
      const json report = check_source(drill, skeleton_of_drill(drill));
      INFO(report.dump(1));
      CHECK(report.at("score") == 0);
      std::vector<std::string> found = alarms(report);
      std::erase(found, "wrong-output");
      CHECK(found == std::vector<std::string>{faults[i].first});
      CHECK(report.at("findings").at(0).at("id") == faults[i].first);
      const size_t line = finding(report, faults[i].first).at("locations").at(0).at("line");
      CHECK(contains(split(skeleton_of_drill(drill), '\n').at(line - 1), faults[i].second));
    }
  }

  TEST_CASE("a kernel that needs the results of two streams is not told to change its stream") {
    CHECK(finding(check_source("drill4", skeleton_of_drill("drill4")), "race").at("fix") ==
          "Record an event after the kernel at line 23, and call cudaStreamWaitEvent on the stream "
          "of the kernel at line 24 before the kernel at line 24.");
  }

  TEST_CASE("each answer to a drill gets its verdict and finding on sim") {
    check_drill_answers("sim", no_toolkit);
  }
}

TEST_SUITE("gpu") {
  TEST_CASE("drills on a real GPU") {
    if (gpu_backend_problem(find_gpu(), find_toolkit())) skip_suite("usable GPU");
    check_drill_answers("gpu", {});
  }
}

}  // namespace course::test
