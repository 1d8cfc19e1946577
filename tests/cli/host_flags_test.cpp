// Answers that wait for a flag which a host function sets.
#include "edits.h"

namespace course::test {
namespace {

json check_counting_ring(const std::vector<Edit>& edits) {
  return check_source("ring",
                      edited(read_file("tests/cases/faults/ring_with_a_counter.cu"), edits));
}

/// Lesson 3, with this code before the work is queued, and this wait for the flag after it.
json check_with_flag(const std::string& before, const std::string& wait) {
  return check_source("lesson3", R"(#include <atomic>
#include <thread>
#include "course.cuh"
void cpu_work();
std::atomic<bool> done;
void process(const float* in, float* out, float* device, size_t n, int rounds) {
  const cudaStream_t stream = cudaStreamPerThread;
)" + before + R"(
  cudaMemcpyAsync(device, in, n * sizeof(float), cudaMemcpyDefault, stream);
  transform<<<(n + 255) / 256, 256, 0, stream>>>(device, device, n, rounds);
  cudaMemcpyAsync(out, device, n * sizeof(float), cudaMemcpyDefault, stream);
  cudaLaunchHostFunc(stream, [](void*) { done = true; }, nullptr);
  cpu_work();
)" + wait + "\n}");
}

}  // namespace

TEST_SUITE("electives") {
  TEST_CASE("a ring that polls a counter waits only for the piece that it needs") {
    const json report = check_counting_ring({});
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "pass");
    CHECK(report.at("unchecked").empty());
    CHECK(check_counting_ring({{"yield()", "sleep_for(std::chrono::microseconds(200))"}})
              .at("verdict") == "pass");
  }

  TEST_CASE("a ring that reads its counter once, or waits for one piece too few, has a race") {
    for (const Edit& edit : {Edit{"while (i -", "if (i -"}, Edit{">= slots", "> slots"}}) {
      CAPTURE(std::string(edit.replacement));
      CHECK(finding(check_counting_ring({edit}), "race").at("severity") == "error");
    }
  }

  TEST_CASE("where sim must guess a wait, the report says so") {
    const json report =
        check_counting_ring({{"i - delivered >=", "i - delivered.fetch_add(0) >="}});
    CHECK(report.at("verdict") == "undecided");
    CHECK(contains(report.at("unchecked").dump(), "may be too long"));
  }

  TEST_CASE("a load finds the latest value after a wait, and after the host's own store") {
    const Edit after_a_wait{
        "CUDA_CHECK(cudaStreamDestroy(deliveries));",
        "if (delivered != queued) abort(); "
        "cudaLaunchHostFunc(deliveries, [](void*) { delivered = 0; }, nullptr); "
        "delivered = 0; if (delivered != 0) abort(); "
        "cudaStreamSynchronize(deliveries); cudaStreamDestroy(deliveries);"};
    const json report =
        check_counting_ring({{"const float* piece;", "const float* piece; size_t queued = 0;"},
                             {"slot.count = count;", "slot.count = count; ++queued;"},
                             after_a_wait});
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "pass");
  }

  TEST_CASE("a flag that is still set from the call before is no wait") {
    CHECK(check_with_flag("done = false;", "while (!done) {}").at("verdict") == "pass");
    CHECK(finding(check_with_flag("", "while (!done) {}"), "race").at("severity") == "error");
  }

  TEST_CASE("a thread that polls while the host function runs has waited for it") {
    const json report = check_with_flag(
        "done = false; std::thread waiter([] { while (!done) {} });", "waiter.join();");
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "pass");
  }
}

}  // namespace course::test
