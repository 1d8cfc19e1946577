// Answers whose host threads hand buffers to each other.
#include "edits.h"
#include "toolchain/toolkit.h"

namespace course::test {
namespace {

constexpr const char* ring_with_a_thread = "tests/cases/faults/ring_with_a_consumer_thread.cu";
constexpr const char* ring_with_openmp = "tests/cases/faults/ring_with_openmp.cu";

const std::vector<Edit> as_openmp_sections{
    {"std::thread consumer([&] {", "\n#pragma omp parallel sections num_threads(2)\n{{"},
    {"} });", "}}\n#pragma omp section\n"},
    {"if (slot.count == 0) return;", "if (slot.count == 0) break;"},
    {"consumer.join();", "}"}};

json check_threaded_ring(const std::vector<Edit>& edits) {
  return check_source("ring", edited(read_file(ring_with_a_thread), edits));
}

json check_pool(const std::vector<Edit>& edits) {
  return check_source("lesson4",
                      edited(read_file("tests/cases/faults/lesson4_with_a_pool.cu"), edits));
}

}  // namespace

TEST_SUITE("electives") {
  TEST_CASE("a right ring with a thread passes, and its report says what was not checked") {
    const json report = check_threaded_ring({});
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "pass");
    CHECK(contains(report.at("unchecked").dump(), "host threads"));
  }

  TEST_CASE("a worker that the machine starts late still gets its share of the pieces") {
    const json report = check_source("ring", read_file("tests/cases/faults/ring_with_workers.cu"));
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "pass");
  }

  TEST_CASE("a ring whose threads wait for each other after every piece gains too little") {
    const json report = check_threaded_ring({{"i - consumed == slots", "i > consumed"}});
    CHECK(report.at("verdict") == "fail");
    CHECK(report.at("timing").at("speedup") < 1.5);
  }

  TEST_CASE("a pool passes, unless each of its jobs waits for the one before") {
    CHECK(check_pool({}).at("verdict") == "pass");
    const json serial =
        check_pool({{"// The next chunk does not wait for this one.", "lane.done.get();"}});
    CHECK(serial.at("verdict") == "fail");
    CHECK(serial.at("timing").at("speedup") < 1.3);
  }

  TEST_CASE("threads that take chunks from a counter share the work, even if they never wait") {
    const json report = check_source("lesson4", R"(#include <atomic>
#include <thread>
#include "course.cuh"
void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  float* buffers[3];
  for (float*& buffer : buffers) cudaMalloc(&buffer, chunk * sizeof(float));
  std::atomic<size_t> next{0};
  const auto work = [&](float* buffer) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    for (size_t offset; (offset = next.fetch_add(chunk)) < n;) {
      const size_t count = std::min(chunk, n - offset);
      cudaMemcpyAsync(buffer, in + offset, count * sizeof(float), cudaMemcpyDefault, stream);
      transform<<<(count + 255) / 256, 256, 0, stream>>>(buffer, buffer, count, rounds);
      cudaMemcpyAsync(out + offset, buffer, count * sizeof(float), cudaMemcpyDefault, stream);
    }
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
  };
  std::thread threads[3];
  for (int i = 0; i < 3; ++i) threads[i] = std::thread(work, buffers[i]);
  for (std::thread& thread : threads) thread.join();
  for (float* buffer : buffers) cudaFree(buffer);
})");
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "pass");
  }

  TEST_CASE("an answer that is slow because sim ignores its OpenMP directive is undecided") {
    const auto check_with = [](const std::string& directive) {
      return check_source("lesson4", R"(#include "course.cuh"
void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  float* buffers[3];
  for (float*& buffer : buffers) cudaMalloc(&buffer, chunk * sizeof(float));
)" + directive + R"(
  for (int lane = 0; lane < 3; ++lane) {
    const cudaStream_t stream = cudaStreamPerThread;
    float* buffer = buffers[lane];
    for (size_t offset = lane * chunk; offset < n; offset += 3 * chunk) {
      const size_t count = n - offset < chunk ? n - offset : chunk;
      cudaMemcpyAsync(buffer, in + offset, count * sizeof(float), cudaMemcpyDefault, stream);
      transform<<<(count + 255) / 256, 256, 0, stream>>>(buffer, buffer, count, rounds);
      cudaMemcpyAsync(out + offset, buffer, count * sizeof(float), cudaMemcpyDefault, stream);
    }
    cudaStreamSynchronize(stream);
  }
  for (float* buffer : buffers) cudaFree(buffer);
})");
    };
    const json report = check_with("#pragma omp parallel for num_threads(3)");
    CHECK(report.at("verdict") == "undecided");
    CHECK(contains(report.at("unchecked").dump(), "OpenMP"));
    CHECK(check_with("// #pragma omp parallel for num_threads(3)").at("verdict") == "fail");
    CHECK(check_with("#pragma omp simd").at("verdict") == "fail");
  }

  TEST_CASE("a ring whose overlap comes from OpenMP's threads is undecided on sim") {
    const json report = check_source("ring", read_file(ring_with_openmp));
    INFO(report.dump(1));
    CHECK(report.at("verdict") == "undecided");
    CHECK(alarms(report).empty());
  }

  TEST_CASE("OpenMP sections that wait for each other are unsupported, and no timeout") {
    const ScratchDir folder;
    write_file(folder.path() / "ring.cu",
               edited(read_file(ring_with_a_thread), as_openmp_sections));
    const json report =
        report_of({"check", "ring", "--file", folder.path() / "ring.cu", "--timeout", "2"});
    CHECK(report.at("verdict") == "undecided");
    CHECK(alarms(report) == std::vector<std::string>{"unsupported"});
  }

  TEST_CASE("a thread that gives its slot back before it has read it fails") {
    const json report = check_threaded_ring(
        {{"++consumed;", ""}, {"consume(slot.host,", "++consumed; consume(slot.host,"}});
    CHECK(report.at("verdict") == "fail");
  }

  TEST_CASE("a thread that announces a piece before it has queued it fails") {
    const json report = check_threaded_ring(
        {{"++queued;", ""}, {"if (count > 0) {", "++queued; if (count > 0) {"}});
    CHECK(report.at("verdict") == "fail");
  }
}

TEST_SUITE("gpu") {
  TEST_CASE("rings that sim cannot time are judged on a real GPU") {
    if (gpu_backend_problem(find_gpu(), find_toolkit())) skip_suite("usable GPU");
    const auto check_on_gpu = [](const char* file, const std::vector<Edit>& edits) {
      return check_source("ring", edited(read_file(file), edits), "gpu", {});
    };
    CHECK(check_on_gpu(ring_with_openmp, {}).at("verdict") == "pass");
    CHECK(check_on_gpu(ring_with_openmp, {{"num_threads(4)", "num_threads(1)"}}).at("verdict") ==
          "fail");
    // These are measured too, but only sim could look for their races.
    const json sections = check_on_gpu(ring_with_a_thread, as_openmp_sections);
    INFO(sections.dump(1));
    CHECK(sections.at("verdict") == "undecided");
    CHECK(sections.at("timing").at("source") == "measured");
    CHECK(alarms(sections) == std::vector<std::string>{"unsupported"});
  }
}

}  // namespace course::test
