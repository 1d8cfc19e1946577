#include "harness/driver.h"

#include <cuda.h>

#include <cstdio>
#include <cstdlib>

#include "findings/kinds.h"
#include "gpu/recorder.h"
#include "harness/environment.h"

namespace course::driver {
namespace {

gpu::Recorder& recorder() { return gpu::Recorder::instance(); }

/// Before the program's first CUDA call, which may be in a static constructor.
__attribute__((constructor)) void start_recording() {
  if (!harness::variable(harness::whole_program_variable).empty()) return;
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  recorder().start(gpu::Detail::operations);
}

void wait_for_device() {
  const CUresult result = cuCtxSynchronize();
  // With no context, as after cudaDeviceReset, there is nothing to wait for.
  if (result == CUDA_SUCCESS || result == CUDA_ERROR_INVALID_CONTEXT ||
      result == CUDA_ERROR_CONTEXT_IS_DESTROYED || result == CUDA_ERROR_NOT_INITIALIZED)
    return;
  const char* text = "an unknown error";
  cuGetErrorString(result, &text);
  recorder().writer().add(fault_of(kinds::gpu_stopped, {{"description", text}}));
  std::exit(1);
}

}  // namespace

std::uint64_t seed() { return harness::seed(); }

bool simulated() { return false; }

void begin_run(const char* name, const Conditions&) {
  wait_for_device();
  recorder().take();
  recorder().writer().begin_run(name);
  recorder().writer().flush();
}

void end_run() {
  wait_for_device();
  for (const Call& call : recorder().take()) recorder().writer().add(call);
  recorder().writer().end_run();
}

void note(const char* name, double value) { recorder().writer().add_value(name, value); }

void save(const char* name, const void* data, std::size_t bytes) {
  recorder().writer().add_output(name, data, bytes);
}

// Only sim follows buffers and accesses.
void name_buffer(const void*, const char*) {}
void host_reads(const void*, std::size_t) {}
void host_writes(const void*, std::size_t) {}

void work_on_cpu(double microseconds) {
  gpu::Activity activity;
  activity.call.action = Action::given_work;
  activity.call.name = "CPU work";
  activity.start = activity.end = recorder().now();
  while (static_cast<double>(activity.end - activity.start) < microseconds * 1e3) {
    activity.end = recorder().now();
  }
  recorder().add(activity);
}

void finish() { recorder().writer().finish(); }

}  // namespace course::driver

/// CUDA_CHECK calls this before it ends the process.
extern "C" void course_check_failed(const char* call, int, const char* text, const char* file,
                                    int line) {
  course::RecordingWriter& writer = course::gpu::Recorder::instance().writer();
  writer.add(course::Site{{}, {file, line}});
  writer.add(course::fault_of(course::kinds::check_failed_on_gpu,
                              {{"description", text}, {"call", call}}, {1}));
}
