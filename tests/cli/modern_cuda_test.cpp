// Graphs, grid barriers and managed memory, beyond the table in tests/cases/modern.
#include "runner.h"

namespace course::test {
namespace {

using Ids = std::vector<std::string>;

json trace_clean(const std::string& name, const char* define) {
  return report_of({"trace", "tests/cases/clean/" + name + ".cu", define, "--backend", "sim"});
}

const std::string capturing = R"(__global__ void set(int* p) { *p = 1; }
int main() {
  int* p;
  cudaMalloc(&p, 4);
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  set<<<1, 1, 0, s>>>(p);
)";

const std::string managed = R"(#include <algorithm>
constexpr int n = 1 << 20;
__global__ void twice(int* p) { p[blockIdx.x * 256 + threadIdx.x] *= 2; }
int main() {
  int* p;
  cudaMallocManaged(&p, 4 * n);
  std::fill_n(p, n, 1);
  const cudaMemLocation gpu{cudaMemLocationTypeDevice, 0};
)";

}  // namespace

TEST_SUITE("programs") {
  TEST_CASE("branches of a captured graph race where no event joins them") {
    const json race = finding(trace_clean("captured_fork_and_join", "-DJOIN_LATE"), "race");
    CHECK(contains(race.at("message").get<std::string>(), "nodes of one graph"));
    CHECK(race.at("locations").at(0).at("line") == 32);
    CHECK(race.at("locations").at(1).at("line") == 27);
  }

  TEST_CASE("a call that ends a capture is the one finding") {
    const json report = trace_text(
        capturing +
        "cudaStreamSynchronize(s);\nset<<<1, 1, 0, s>>>(p);\ncudaStreamEndCapture(s, &graph);}");
    CHECK(alarms(report) == Ids{"cuda-error"});
    CHECK(finding(report, "cuda-error").at("locations").at(0).at("line") == 11);
  }

  TEST_CASE("a graph that outlives its memory uses it after the free") {
    CHECK(alarms(trace_text(
              capturing +
              "cudaMemsetAsync(p, 0, 4, s); cudaStreamEndCapture(s, &graph);\n"
              "cudaGraphInstantiate(&ready, graph); cudaFree(p);\ncudaGraphLaunch(ready, s); }")) ==
          Ids{"use-after-free", "use-after-free"});
    CHECK(alarms(trace_text(capturing +
                            "int* host = new int[999]; cudaMemcpyAsync(host, p, 4, "
                            "cudaMemcpyDefault, s); delete[] host;\n"
                            "cudaStreamEndCapture(s, &graph); cudaGraphInstantiate(&ready, graph); "
                            "cudaGraphLaunch(ready, s); }")) == Ids{"use-after-free"});
  }

  TEST_CASE("a grid barrier orders only what is on its two sides") {
    CHECK(alarms(trace_clean("grid_barriers", "-DONE_BARRIER")).at(0) == "kernel-race");
  }

  TEST_CASE("a grid barrier needs a cooperative launch, and every block") {
    const std::string kernel =
        "#include <cooperative_groups.h>\n"
        "__global__ void k() { if (blockIdx.x < 2) cooperative_groups::this_grid().sync(); }\n";
    CHECK(alarms(trace_text(kernel + "int main() { k<<<2, 32>>>(); }")) == Ids{"cuda-error"});
    CHECK(alarms(trace_text(kernel +
                            "int main() { cudaLaunchCooperativeKernel(k, 3, 32, nullptr); }")) ==
          Ids{"barrier-divergence"});
  }

  TEST_CASE("a prefetch or advice saves the page faults") {
    const auto with = [](const std::string& call) {
      return alarms(trace_text(managed + call + "twice<<<n / 256, 256>>>(p); }"));
    };
    CHECK(with("") == Ids{"managed-migration"});
    CHECK(with("cudaMemPrefetchAsync(p, 4 * n, gpu, 0);").empty());
    CHECK(with("cudaMemPrefetchAsync(p, 4 * n, gpu, 0); std::fill_n(p, n, 2);") ==
          Ids{"managed-migration"});
    CHECK(with("cudaMemAdvise(p, 4 * n, cudaMemAdviseSetAccessedBy, gpu);").empty());
  }

  TEST_CASE("a prefetch or advice fails if its range goes past the allocation, within a page too") {
    const json report = trace_text(R"(#include <cstdio>
int main() {
  char* p;
  cudaMallocManaged(&p, 1000);
  const cudaMemLocation gpu{cudaMemLocationTypeDevice, 0};
  for (int bytes = 1000; bytes <= 1100; bytes += 100) {
    std::printf("%d ", cudaMemAdvise(p, bytes, cudaMemAdviseSetReadMostly, gpu));
    std::printf("%d ", cudaMemPrefetchAsync(p, bytes, gpu, 0));
  }
})");
    CHECK(report.at("stdout") == "0 0 1 1 ");
    CHECK(alarms(report) == Ids{"out-of-bounds", "out-of-bounds"});
  }

  TEST_CASE("the host's page faults are not called its own code") {
    const json report = trace_text(
        managed +
        "for (int i = 0; i < 20; ++i) { twice<<<1, 1>>>(p); cudaDeviceSynchronize(); ++*p; } }");
    CHECK(!contains(report.at("findings").dump(), "host-bound"));
  }

  TEST_CASE("a memset of managed memory waits, but CUDA does not promise it") {
    const json report = trace_text(managed + "cudaMemset(p, 0, 4);\nreturn *p; }");
    CHECK(alarms(report) == Ids{"undocumented-sync"});
    CHECK(contains(finding(report, "undocumented-sync").dump(), "cudaMemset at line 9 waits here"));
  }
}

}  // namespace course::test
