// sim's runtime and its findings, through small whole programs.
#include "runner.h"

namespace course::test {
namespace {

/// Runs `body`, whose first line is line 1, with two streams and some buffers at hand.
json run_snippet(const std::string& body, const std::string& declarations = "") {
  return trace_text(R"(#include <atomic>
#include <cstdio>
#include <vector>
__global__ void fill(int* p, int first, int step, int n) {
  for (int i = first + threadIdx.x * step; i < n; i += blockDim.x * step) p[i] = i;
}
__global__ void sum(const int* p, int* total) { atomicAdd(total, p[threadIdx.x]); }
)" + declarations + R"(
int main() {
  constexpr int n = 1 << 14;
  int *d, *h, *m;
  cudaStream_t a, b;
  cudaMalloc(&d, n * 4), cudaMallocHost(&h, n * 4), cudaMallocManaged(&m, n * 4);
  cudaMemset(d, 0, n * 4), cudaDeviceSynchronize(), cudaStreamCreate(&a), cudaStreamCreate(&b);
#line 1
)" + body + "\ncudaDeviceSynchronize();\n}\n");
}

std::vector<std::string> errors_in(const json& report) {
  std::vector<std::string> ids;
  for (const json& found : report.at("findings")) {
    if (found.at("severity") == "error" || found.at("id") == "undocumented-sync")
      ids.push_back(found.at("id"));
  }
  return ids;
}

void check_clean(const std::string& body, const std::string& declarations = "") {
  const json report = run_snippet(body, declarations);
  INFO(body, report.dump(1));
  CHECK(errors_in(report).empty());
  CHECK(report.at("exit_status") == 0);
}

void check_found(const std::string& id, const std::string& body,
                 const std::string& declarations = "") {
  const json report = run_snippet(body, declarations);
  INFO(body, report.at("findings").dump(1));
  CHECK(errors_in(report) == std::vector{id});
  const json locations = finding(report, id).at("locations");
  const int last_line = static_cast<int>(split(body, '\n').size());
  CHECK(std::any_of(locations.begin(), locations.end(),
                    [&](const json& at) { return at.at("line") == last_line; }));
}

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE("disjoint bytes, interleaved bytes, readers and atomics do not race") {
    check_clean("fill<<<1, 64, 0, a>>>(d, 0, 1, 100); fill<<<1, 64, 0, b>>>(d, 100, 1, n);");
    check_clean("fill<<<1, 64, 0, a>>>(d, 0, 2, n); fill<<<1, 64, 0, b>>>(d, 1, 2, n);");
    check_clean("sum<<<1, 64, 0, a>>>(d, m); sum<<<1, 64, 0, b>>>(d, m);");
    check_clean(
        "cudaMemcpyAsync(d, h, 400, cudaMemcpyDefault, a); printf(\"%d\", h[0]); h[100] = 1;");
    check_clean(
        "cudaMemset2DAsync(d, 64, 0, 32, 100, a); cudaMemset2DAsync(d + 8, 64, 1, 32, 100, b);");
  }

  TEST_CASE("one shared byte does") {
    check_found("race",
                "fill<<<1, 64, 0, a>>>(d, 0, 2, n);\nfill<<<1, 64, 0, b>>>(d, 1, 4097, n);");
    check_found("race", "sum<<<1, 64, 0, a>>>(d, m);\nprintf(\"%d\", *m);");
    check_found("race", "cudaMemcpyAsync(d, h, 401, cudaMemcpyDefault, a);\nh[100] = 1;");
    check_found(
        "race",
        "cudaMemcpyAsync(h, d, 400, cudaMemcpyDefault, a);\nstd::vector<int> copy(h, h + 2);");
    check_found("race", "cudaMemcpyAsync(d, h, 400, cudaMemcpyDefault, a);\nmemset(h + 99, 0, 4);");
    check_found("race",
                "cudaMemcpyAsync(h, d, 4, cudaMemcpyDefault, a);\n"
                "cudaLaunchHostFunc(b, [](void* p) { printf(\"%d\", *(int*)p); }, h);");
  }

  TEST_CASE("a query that succeeds, or a flag from a host function, is a wait") {
    check_clean(
        "cudaEvent_t e; float ms; cudaEventCreate(&e); fill<<<1, 64, 0, a>>>(h, 0, 1, n); "
        "cudaEventRecord(e, a);"
        "while (cudaEventElapsedTime(&ms, e, e)) {} h[0] = 1;");
    check_clean("fill<<<1, 64, 0, a>>>(h, 0, 1, n); while (cudaStreamQuery(a)) {} h[0] = 1;");
    check_found("race", "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaStreamQuery(a);\nh[0] = 1;");
    check_clean(
        "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaLaunchHostFunc(a, [](void*) { done = true; }, 0);"
        "while (!done) {} h[0] = 1;",
        "std::atomic<bool> done;");
  }

  TEST_CASE("the last host function may signal for all that it has counted") {
    const std::string queue =
        "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaLaunchHostFunc(a, finish, 0); "
        "cudaLaunchHostFunc(b, finish, 0); while (!done) {}\nh[0] = 1;";
    const std::string flags = "std::atomic<int> left{2}; std::atomic<bool> done; ";
    check_clean(queue, flags + "void finish(void*) { if (--left == 0) done = true; }");
    check_found(
        "race",
        "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaLaunchHostFunc(a, [](void*) { --left; }, 0); "
        "cudaLaunchHostFunc(b, [](void*) { done = true; }, 0); while (!done) {}\nh[0] = 1;",
        flags);
  }

  TEST_CASE("a store to the flag of a host function is no wait") {
    const std::string queue =
        "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaLaunchHostFunc(a, [](void*) { busy = false; }, 0);";
    for (const char* flag : {"std::atomic<bool> busy{true};", "volatile bool busy = true;"}) {
      check_found("race", queue + "busy = true;\nh[0] = 1;", flag);
      check_clean(queue + "while (busy) {} busy = true; h[0] = 1;", flag);
    }
    check_clean(queue + "while (busy.exchange(true)) {} h[0] = 1;",
                "std::atomic<bool> busy{true};");
  }

  TEST_CASE(
      "blocking copies of managed memory and memsets of pinned memory hold the host, as they do on "
      "an H100") {
    check_clean("cudaMemset(h, 0, 4); h[0] = 1;");
    check_clean("cudaMemcpy(d, m, 4, cudaMemcpyHostToDevice); m[0] = 1;");
    check_clean("cudaMemcpy(m, d, 4, cudaMemcpyDefault); m[0] = 1;");
  }

  TEST_CASE("what works only by habit is a warning") {
    check_found("undocumented-sync",
                "int x; cudaMemcpyAsync(&x, d, 4, cudaMemcpyDefault, a);\nprintf(\"%d\", x);");
    check_found("undocumented-sync", "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaFree(d);\nh[0] = 1;");
    check_found("race",
                "int* p; cudaMallocAsync(&p, 4, b); cudaStreamSynchronize(b);"
                "fill<<<1, 64, 0, a>>>(h, 0, 1, n); cudaFree(p);\nh[0] = 1;");
  }

  TEST_CASE("memory faults are named with their line") {
    check_found("out-of-bounds", "fill<<<1, 64>>>(d, 0, 1, n + 1);");
    check_found("out-of-bounds", "fill<<<1, 64>>>(d, -1, 1, n);");
    check_found("out-of-bounds", "h[n] = 1;");
    check_found("out-of-bounds", "fill<<<1, 64>>>(nullptr, 0, 1, n);");
    check_found("out-of-bounds", "k<<<1, 64, 64>>>();",
                "__global__ void k() { extern __shared__ int s[]; s[threadIdx.x] = 1; }");
    check_found("use-after-free", "cudaFree(d);\nfill<<<1, 64>>>(d, 0, 1, n);");
    check_found("use-after-free", "cudaFreeHost(h);\nh[0] = 1;");
    check_found("use-after-free", "cudaFree(d);\ncudaFree(d);");
    check_found("wrong-memory", "cudaFreeHost(d);");
    check_found("wrong-memory", "delete[] h;");
    check_found("wrong-memory", "d[0] = 1;");
    check_found("wrong-memory", "std::vector<int> v(n); fill<<<1, 64>>>(v.data(), 0, 1, n);");
    check_found("wrong-memory", "int local[4]; fill<<<1, 64>>>(local, 0, 1, 4);");
    check_found("wrong-memory", "fill<<<1, 64>>>(global, 0, 1, 4);", "int global[4];");
    check_found("cuda-error", "fill<<<1, 2048>>>(d, 0, 1, n);");
    check_found("cuda-error", "cudaStreamDestroy(a);\nfill<<<1, 1, 0, a>>>(d, 0, 1, n);");
    check_found("cuda-error", "k<<<2, 64>>>();",
                "__global__ void k() { __syncthreads(); assert(threadIdx.x < 9); }");
    CHECK(finding(run_snippet(""), "leak").at("severity") == "note");
  }

  TEST_CASE("a warp runs in step over volatile shared memory") {
    const json report =
        run_snippet("k<<<1, 32>>>(m); cudaDeviceSynchronize(); if (*m != 496) return 1;", R"(
__global__ void k(int* out) {
  __shared__ int all[64];
  volatile int* s = all;
  const int t = threadIdx.x;
  all[t] = t, all[t + 32] = 0;
  __syncthreads();
  for (int step = 16; step > 0; step /= 2) s[t] = s[t] + s[t + step];
  if (t == 0) *out = s[0];
})");
    CHECK(errors_in(report) == std::vector<std::string>{"undocumented-sync"});
    CHECK(report.at("exit_status") == 0);
  }

  TEST_CASE("host functions and frees take part in races on ordinary memory") {
    const std::string queue =
        "int* x = new int(0); cudaLaunchHostFunc(a, [](void* p) { ++*(int*)p; }, x);\n";
    check_found("race", queue + "printf(\"%d\", *x);");
    check_found("race", queue + "delete x;");
    check_clean(queue + "cudaStreamSynchronize(a); printf(\"%d\", *x); delete x;");
    check_clean(
        "for (int i = 0; i < 4; ++i) cudaLaunchHostFunc(i % 2 ? a : b, [](void* p) { ++*(int*)p; "
        "delete (int*)p; }, new int(i));");
    check_found("race",
                "void* p = malloc(400); cudaHostRegister(p, 400, 0); cudaMemcpyAsync(p, d, 400, "
                "cudaMemcpyDefault, a);\nfree(p);");
  }

  TEST_CASE("a clock in a host function reads the time at which its stream reaches it") {
    const json report = run_snippet(R"(
      double first, second, start = now();
      cudaMemsetAsync(d, 0, 4, b);
      nap<<<1, 1, 0, a>>>(), cudaLaunchHostFunc(a, stamp, &first);
      nap<<<1, 1>>>(), cudaLaunchHostFunc(b, stamp, &second);
      const double queued = now();
      cudaDeviceSynchronize();
      printf("%.0f %.0f %.0f %.0f", queued - start, first - start, second - start, now() - start);)",
                                    R"(#include <ctime>
      __global__ void nap() { __nanosleep(1000000); }
      double now() { return clock() / 1000.0; }
      void stamp(void* time) { *static_cast<double*>(time) = now(); })");
    CHECK(report.at("stdout") == "0 1 2 2");
  }

  TEST_CASE("a thread that waits for another goes on at that one's time") {
    const std::map<std::string, std::string> signals_by_wait{
        {"while (!flag) usleep(300);", "flag = true;"},
        {"sem_wait(&semaphore);", "sem_post(&semaphore);"},
        {"promise.get_future().wait();", "promise.set_value();"},
        {"{ std::unique_lock lock(mutex); condition.wait(lock, [] { return done; }); }",
         "{ std::lock_guard lock(mutex); done = true; } condition.notify_one();"},
        {"{ std::unique_lock lock(mutex); "
         "condition.wait_for(lock, std::chrono::seconds(60), [] { return done; }); }",
         "{ std::lock_guard lock(mutex); done = true; } condition.notify_all();"}};
    for (const auto& [wait, signal] : signals_by_wait) {
      // The call of poll takes real time only, so that the main thread is sure to wait.
      const json report = run_snippet(
          join({"sem_init(&semaphore, 0, 0); const clock_t start = clock();",
                "std::thread other([] { poll(nullptr, 0, 200); nap<<<1, 1>>>(); "
                "cudaDeviceSynchronize();",
                signal, "});", wait, "printf(\"%.0f\", (clock() - start) / 1e3); other.join();"},
               " "),
          R"(#include <poll.h>
             #include <semaphore.h>
             #include <unistd.h>
             #include <future>
             __global__ void nap() { __nanosleep(1000000); }
             std::atomic<bool> flag; sem_t semaphore; std::promise<void> promise;
             std::mutex mutex; std::condition_variable condition; bool done;)");
      const std::string& tried = wait;  // Clang 14 cannot capture a structured binding.
      CHECK_MESSAGE(report.at("stdout") == "1", tried);
    }
  }

  TEST_CASE("a thread that reads another's counter keeps the time of its own sleeps and work") {
    const auto milliseconds = [](const std::string& step) {
      const json report = run_snippet(
          "std::thread other([] { while (!stop) { ++progress; poll(nullptr, 0, 1); } }); "
          "const clock_t start = clock(); for (int i = 0; i < 10; ++i) { " +
              step +
              " poll(nullptr, 0, 5); } printf(\"%.0f\", (clock() - start) / 1e3); stop = true; "
              "other.join();",
          R"(#include <poll.h>
             #include <unistd.h>
             #include <atomic>
             #include <thread>
             std::atomic<int> progress; std::atomic<bool> stop; unsigned x = 1;
             void work() { for (int i = 0; i < 4000000; ++i) x = x * x + 1; })");
      return std::stod(report.at("stdout").get<std::string>());
    };
    CHECK(milliseconds("progress.load(); usleep(100000);") == 1000);
    const double alone = milliseconds("work();");
    CHECK(alone > 5);
    CHECK(milliseconds("progress.load(); work();") == doctest::Approx(alone).epsilon(0.1));
  }

  TEST_CASE("a host function may wait for a lock that another thread holds") {
    const json report = run_snippet(
        "std::thread other([] { std::lock_guard lock(mutex); is_locked = true; "
        "poll(nullptr, 0, 200); printf(\"%d\", clock() >= 0); }); "
        "while (!is_locked) {} "
        "cudaLaunchHostFunc(a, [](void*) { std::lock_guard lock(mutex); printf(\"2\"); }, "
        "nullptr); "
        "cudaStreamSynchronize(a); other.join();",
        R"(#include <poll.h>
           #include <atomic>
           #include <mutex>
           #include <thread>
           std::mutex mutex; std::atomic<bool> is_locked;)");
    CHECK(report.at("verdict") == "pass");
    CHECK(report.at("stdout") == "12");
  }

  TEST_CASE("a host function may poll a flag that another thread sets") {
    check_clean(
        "std::thread other([&] { while (!has_started) {} m[0] = 1; may_end = true; }); "
        "cudaLaunchHostFunc(a, [](void*) { has_started = true; while (!may_end) {} }, nullptr); "
        "cudaStreamSynchronize(a); other.join();",
        "#include <thread>\nstd::atomic<bool> has_started, may_end;");
  }

  TEST_CASE("a host function that blocks until its own launch returns is unsupported") {
    const json report = run_snippet(
        "{ std::lock_guard lock(mutex); "
        "cudaLaunchHostFunc(a, [](void*) { std::lock_guard lock(mutex); }, nullptr); } "
        "cudaStreamSynchronize(a);",
        "#include <mutex>\nstd::mutex mutex;");
    CHECK(report.at("verdict") == "undecided");
    CHECK(alarms(report) == std::vector<std::string>{"unsupported"});
  }

  TEST_CASE("data that is reused for the next host function gets advice of its own") {
    const json report = run_snippet(
        "for (int i = 0; i < 2; ++i) {\ncudaLaunchHostFunc(a, print, &job);\njob = i; }",
        "int job; void print(void* p) { printf(\"%d\", *(int*)p); }");
    CHECK(contains(finding(report, "race").at("fix").get<std::string>(),
                   "give each host function its own"));
  }

  TEST_CASE("kernels see references and __CUDA_ARCH__ as under nvcc") {
    check_clean(
        "set<<<1, 1>>>(*m); cudaDeviceSynchronize(); if (*m != 1 || lerp(1, 2, 3) != 0) return 1;",
        R"(
float lerp(float, float, float) {
#ifdef __CUDA_ARCH__
  return 1;
#endif
  return 0;
}
__global__ void set(int& x) {
#if __CUDA_ARCH__ >= 700
  x = 1;
#endif
})");
  }

  TEST_CASE("a program past the limit of calls is refused") {
    const json report = run_snippet("for (;;) cudaStreamSynchronize(a);");
    CHECK(contains(finding(report, "limit").at("message").get<std::string>(), "500,000"));
    CHECK(report.at("verdict") == "undecided");
  }
}

}  // namespace course::test
