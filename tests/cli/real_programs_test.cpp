// Right programs with habits that are common in public code.
#include "runner.h"

namespace course::test {
namespace {

/// The program must print "right", and get no error and no warning.
void check_is_right(const std::string& name) {
  const json report = report_of({"trace", "tests/cases/clean/" + name + ".cu", "--backend", "sim"});
  INFO(name, report.at("findings").dump(1));
  CHECK(alarms(report).empty());
  CHECK(report.at("stdout") == "right\n");
}

}  // namespace

TEST_SUITE("trace") {
  TEST_CASE("helper headers find the toolkit's guards, and a bare return is no error") {
    check_is_right("include_guards");
    const json report =
        trace_text("int main(int n, char**) { if (n > 5) return; int* p = malloc(4); }");
    CHECK(report.at("verdict") == "fail");
  }

  TEST_CASE("the start of a second timer is not the stop of the first") {
    check_is_right("two_timed_phases");
    const std::string start = R"(#include <chrono>
__global__ void fill(int* p) { p[blockIdx.x * 256 + threadIdx.x] = 1; }
#define NOW std::chrono::steady_clock::now()
#define FILL fill<<<1 << 14, 256>>>(p)
int main() {
  int* p;
  cudaMalloc(&p, 4 << 22);
)";
    CHECK(alarms(trace_text(start + "for (int i = 0; i < 3; ++i) {\nFILL;\nNOW;\nFILL; "
                                    "cudaDeviceSynchronize();\nNOW;\n}}"))
              .empty());
    CHECK(alarms(trace_text(
              start + "NOW;\nFILL; "
                      "cudaDeviceSynchronize();\nNOW;\nFILL;\nNOW;\ncudaDeviceSynchronize();}")) ==
          std::vector<std::string>{"timer-without-sync"});
  }

  TEST_CASE("an allocation before the first copy or kernel is no cause of lost time") {
    check_is_right("set_up_after_a_memset");
  }

  TEST_CASE("freed addresses are used again, but not those of live memory") {
    check_is_right("many_large_allocations");
    const json report = trace_text(R"(int main() {
  int* kept;
  cudaMallocManaged(&kept, 4);
  *kept = 7;
  for (int i = 0; i < 1000; ++i) {
    int* block;
    if (cudaMallocManaged(&block, size_t{8} << 30) != cudaSuccess) return 1;
    *block = 1;
    cudaFree(block);
  }
  return *kept;
})");
    CHECK(report.at("exit_status") == 7);
  }

  TEST_CASE("a host function may start a thread, and may wait for it") {
    check_is_right("thread_from_host_function");
    check_is_right("host_function_joins_a_thread");
  }
}

}  // namespace course::test
