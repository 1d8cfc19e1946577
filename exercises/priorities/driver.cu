// Times one request that arrives during a chore, in the student's streams and in the course's, and
// has the student serve a flood of requests.
// It gives away an answer, so finish the exercise before you read on.
#include "driver_kit.cuh"
#include "given_kernel.cuh"

void create_streams(cudaStream_t* urgent, cudaStream_t* background);
void serve(cudaStream_t urgent, cudaStream_t background, int requests, int chores);
void queue_request(int index, cudaStream_t stream);
void queue_chore(int index, cudaStream_t stream);

namespace {

using namespace course;
using namespace course::driver;

// Far more blocks than a GPU holds at once, or all kernels would simply run side by side.
constexpr size_t large_job = 1 << 24;
constexpr int flood_requests = 14;
constexpr int flood_chores = 5;
constexpr double chore_us = 4000;
constexpr double request_us = 400;

GIVEN_KERNEL void request(float* data, size_t n, int rounds) {
  transform_as("request", data, data, n, rounds);
}
GIVEN_KERNEL void chore(float* data, size_t n, int rounds) {
  transform_as("chore", data, data, n, rounds);
}

/// Each job has a stretch of `data`: first the requests, then the chores.
struct Jobs {
  float* data;
  size_t each;
  int requests;
  int chores;
  int request_rounds;
  int chore_rounds;
} jobs;

/// An index that is out of range gets the end of the array, which sim reports with the caller's
/// line.
float* stretch_of(int first, int count, int index) {
  return jobs.data +
         jobs.each * (index >= 0 && index < count ? first + index : jobs.requests + jobs.chores);
}

struct Streams {
  template <class Create>
  explicit Streams(const Create& create) {
    create(&urgent, &background);
  }
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;
  ~Streams() {
    if (urgent != nullptr) cudaStreamDestroy(urgent);
    if (background != nullptr && background != urgent) cudaStreamDestroy(background);
  }

  cudaStream_t urgent = nullptr;
  cudaStream_t background = nullptr;

  void interrupt_a_chore() const {
    queue_chore(0, background);
    work_on_cpu(request_us);
    queue_request(0, urgent);
    CUDA_CHECK(cudaDeviceSynchronize());
  }
};

auto with_urgency(int priority) {
  return [priority](cudaStream_t* urgent, cudaStream_t* background) {
    CUDA_CHECK(cudaStreamCreateWithPriority(urgent, cudaStreamDefault, priority));
    CUDA_CHECK(cudaStreamCreate(background));
  };
}

void check_output(int requests, int chores) {
  constexpr size_t each = 300;
  const size_t n = each * (requests + chores);
  const PinnedArray host(n, "host");
  const DeviceArray device(n, "the jobs' data");
  fill_inputs(host, n, seed());
  CUDA_CHECK(cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyDefault));
  jobs = {device, each, requests, chores, some_rounds(), some_rounds()};
  begin_run("output");
  {
    const Streams streams(create_streams);
    serve(streams.urgent, streams.background, requests, chores);
    fetch_result(host, device, n);
  }
  end_run();
  note("chunk", each);
  save_output(host, n, some_rounds());
}

void flood(float* device, int requests, int chores, int rounds) {
  jobs = {device, large_job, requests, chores, rounds, rounds};
  begin_run("flood", hollow);
  const Streams streams(create_streams);
  serve(streams.urgent, streams.background, requests, chores);
  end_run();
}

void drive() {
  const DeviceArray device(large_job * (flood_requests + flood_chores), "the jobs' data");
  const std::pair<int, int> loads[]{{14, 5}, {9, 1}, {3, 4}, {0, 2}, {5, 0}};
  for (const auto& [requests, chores] : loads) {
    check_output(requests, chores);
  }

  int least, greatest, urgent, background;
  CUDA_CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  begin_run("range", hollow);
  const Streams students(create_streams);
  CUDA_CHECK(cudaStreamGetPriority(students.urgent, &urgent));
  CUDA_CHECK(cudaStreamGetPriority(students.background, &background));
  note("least", least);
  note("greatest", greatest);
  note("urgent", urgent);
  note("background", background);
  const int request_rounds = rounds_for(request_us, device, large_job);
  jobs = {device, large_job, 1, 1, request_rounds, rounds_for(chore_us, device, large_job)};
  end_run();

  const Streams equal(with_urgency(least));
  const Streams reference(with_urgency(greatest));
  time_in_turn([&] { equal.interrupt_a_chore(); }, [&] { reference.interrupt_a_chore(); },
               [&] { students.interrupt_a_chore(); });

  flood(device, flood_requests, flood_chores, request_rounds);
  flood(device, flood_requests, 2, request_rounds);
  flood(device, 6, flood_chores, request_rounds);
}

}  // namespace

void queue_request(int index, cudaStream_t stream) {
  request<<<(jobs.each + 255) / 256, 256, 0, stream>>>(stretch_of(0, jobs.requests, index),
                                                       jobs.each, jobs.request_rounds);
  CUDA_CHECK(cudaGetLastError());
}

void queue_chore(int index, cudaStream_t stream) {
  chore<<<(jobs.each + 255) / 256, 256, 0, stream>>>(stretch_of(jobs.requests, jobs.chores, index),
                                                     jobs.each, jobs.chore_rounds);
  CUDA_CHECK(cudaGetLastError());
}

int main() {
  drive();
  finish();
}
