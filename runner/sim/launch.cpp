#include "sim/launch.h"

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <sstream>

#include "harness/environment.h"
#include "sim/api_call.h"
#include "sim/kernel_memory.h"
#include "sim/shared_memory.h"
#include "sim/watcher.h"
#include "support/text.h"

namespace course::sim {
namespace {

thread_local const RunningLaunch* current_launch = nullptr;

/// Kernels are not told apart here, so one that asks for more shared memory gets it for all.
size_t allowed_shared_bytes = usual_shared_bytes;

std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

bool fits(dim3 size, int3 largest) {
  return size.x <= static_cast<unsigned>(largest.x) && size.y <= static_cast<unsigned>(largest.y) &&
         size.z <= static_cast<unsigned>(largest.z);
}

void check_configuration(ApiCall& api, const LaunchConfiguration& launch, int most_threads) {
  const auto refuse_shape = [&](const Kind& kind, dim3 shape) {
    api.fail(cudaErrorInvalidValue, kind,
             {{"shape", fmt::format("{} x {} x {}", shape.x, shape.y, shape.z)},
              {"most", most_threads}});
  };
  const dim3 grid = launch.grid;
  const dim3 block = launch.block;
  api.require(volume(grid) > 0 && volume(block) > 0, kinds::empty_launch);
  if (!fits(block, largest_block) || volume(block) > static_cast<unsigned>(most_threads))
    refuse_shape(kinds::block_too_large, block);
  if (!fits(grid, largest_grid)) refuse_shape(kinds::grid_too_large, grid);
  if (launch.shared_bytes > allowed_shared_bytes) {
    api.fail(cudaErrorInvalidValue, kinds::too_much_shared_memory,
             {{"size", byte_size(launch.shared_bytes)}});
  }
}

/// A real time that the user gave for this kernel, if any.
std::optional<double> given_time_us(const std::string& kernel) {
  static const auto& times = *[] {
    auto* parsed = new std::map<std::string, double>;
    std::istringstream lines(harness::variable(harness::kernel_times_variable));
    double microseconds = 0;
    for (std::string name; lines >> microseconds >> name;) (*parsed)[name] = microseconds;
    return parsed;
  }();
  const auto found = times.find(kernel);
  return found == times.end() ? std::nullopt : std::optional(found->second);
}

void show_progress(const char* kernel, std::uint64_t done, std::uint64_t blocks) {
  using namespace std::chrono;
  static steady_clock::time_point shown = steady_clock::now();
  if (done % 64 != 0 || steady_clock::now() - shown < milliseconds(100)) return;
  shown = steady_clock::now();
  std::ofstream(harness::variable(harness::folder_variable) + '/' + harness::progress_file)
      << done << ' ' << blocks << ' ' << kernel << '\n';
}

void run_blocks(const char* name, const LaunchConfiguration& configuration,
                const course_sim::Body& body, Call& call, KernelWork& work) {
  constexpr double instructions_per_basic_block = 5;
  const RunningLaunch launch{configuration.site};
  const dim3 grid = configuration.grid;
  const dim3 block = configuration.block;
  grid_size = grid;
  block_size = block;
  current_launch = &launch;
  prepare_blocks(body);
  set_dynamic_shared_memory(body, configuration.shared_bytes);
  begin_watching(body, {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}},
                 runtime().conditions.hollow);
  {
    const InsideOperation inside(Context::kernel);
    for (std::uint64_t i = 0; i < work.blocks; ++i) {
      block_index = {static_cast<unsigned>(i % grid.x), static_cast<unsigned>(i / grid.x % grid.y),
                     static_cast<unsigned>(i / grid.x / grid.y)};
      COURSE_TELL(block_begins(i));
      const BlockResult result = run_block();
      COURSE_TELL(block_ends());
      reset_shared_memory();
      work.sleep_us = std::max(work.sleep_us, result.clock_cycles / runtime().profile.clock_mhz);
      if (result.abandoned) break;
      show_progress(name, i + 1, work.blocks);
    }
    work.instructions = static_cast<double>(here.basic_blocks) * instructions_per_basic_block;
  }
  Footprint::Summary touched = end_watching();
  current_launch = nullptr;
  work.device_bytes = touched.device_bytes;
  work.host_bytes_read = touched.host_bytes_read;
  work.host_bytes_written = touched.host_bytes_written;
  call.accesses = std::move(touched.accesses);
  call.loaded_bytes = touched.loaded_bytes;
}

/// Records that a lesson's own kernel reads or writes a whole array.
void use_array(const void* array, size_t bytes, Mode mode, Call& call, KernelWork& work) {
  const Allocation* allocation = allocation_for_kernel(address_of(array), bytes, mode, call.site);
  if (allocation == nullptr) return;
  const bool on_host =
      allocation->memory == Memory::pinned || allocation->memory == Memory::registered;
  double& host_bytes = mode == Mode::read ? work.host_bytes_read : work.host_bytes_written;
  (on_host ? host_bytes : work.device_bytes) += static_cast<double>(bytes);
  call.accesses.push_back({allocation->id, mode, 0, {{address_of(array), bytes}}});
  if (mode == Mode::read) call.loaded_bytes += bytes;
  if (mode == Mode::write) note_written(*allocation, {address_of(array), bytes});
}

/// Checks and records a launch. `run` does the kernel's work, and says what that was.
template <class Run>
void launch(const char* name, int most_threads, const Run& run) {
  HostThread& thread = this_thread();
  if (thread.configurations.empty()) {
    const InsideRuntime inside;
    runtime().stop(fault_of(kinds::kernel_called, {{"kernel", name}}, {runtime().site()}));
  }
  const LaunchConfiguration configuration = thread.configurations.back();
  thread.configurations.pop_back();
  thread.launch_result = api_function(ApiCall(configuration.site), [&](ApiCall& api) {
    Call call = api.call(Action::kernel);
    call.name = name;
    call.stream = api.stream(configuration.stream);
    call.async = true;
    check_configuration(api, configuration, most_threads);
    api.rt.record_host_code();
    KernelWork work{volume(configuration.grid), volume(configuration.block)};
    static const bool skips_kernels = !harness::variable(harness::skip_kernels_variable).empty();
    if (api.rt.unnoticed_error == cudaSuccess && !skips_kernels) run(configuration, call, work);
    const KernelCost cost = kernel_cost(work, api.rt.profile);
    call.work_us = given_time_us(name).value_or(cost.work_us);
    call.share = cost.share;
    api.rt.submit(std::move(call));
  });
}

}  // namespace

const RunningLaunch* running_launch() { return current_launch; }

void fail_kernel(cudaError_t error, const Kind& kind, const NamedTexts& arguments,
                 BufferId buffer) {
  // The caller may be inside the runtime already, and abandon_kernel undoes only one entry.
  std::optional<InsideRuntime> inside;
  if (here.context != Context::runtime) inside.emplace();
  Runtime& rt = runtime();
  const SiteId launch = current_launch->site;
  rt.report(fault_of(kind, arguments, {rt.site(launch), launch}, buffer));
  rt.unnoticed_error = error;
  abandon_kernel();
}

}  // namespace course::sim

using namespace course;
using namespace course::sim;

bool course_sim::configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  const InsideRuntime inside;
  this_thread().configurations.push_back({grid, block, shared_bytes, stream, runtime().site()});
  return false;
}

cudaError_t course_sim::launch_result() { return this_thread().launch_result; }

void course_sim::run_body(const char* name, int most_threads, Body body) {
  if (body.closure_bytes > most_argument_bytes) stop_as_unsupported(kinds::large_kernel_arguments);
  launch(name, most_threads,
         [&](const LaunchConfiguration& configuration, Call& call, KernelWork& work) {
           run_blocks(name, configuration, body, call, work);
         });
}

size_t course_sim::run_elementwise(const ElementwiseKernel& kernel) {
  size_t to_compute = 0;
  launch(kernel.name, most_threads_per_block, [&](const auto&, Call& call, KernelWork& work) {
    const size_t count = std::min<size_t>(kernel.count, work.blocks * work.threads_per_block);
    const size_t bytes = count * kernel.element_bytes;
    if (count == 0) return;
    use_array(kernel.in, bytes, Mode::read, call, work);
    use_array(kernel.out, bytes, Mode::write, call, work);
    work.instructions = kernel.instructions_per_thread * static_cast<double>(count);
    call.maps_bytes = call.accesses.size() == 2;
    call.rounds = kernel.rounds;
    // An overrun of CUDA's own memory is harmless here, and a GPU would likely go on too.
    const MemoryMap& memory = runtime().memory;
    const bool safe = call.maps_bytes ||
                      (memory.owns(address_of(kernel.in)) && memory.owns(address_of(kernel.out)));
    if (safe && moves_data(bytes)) to_compute = count;
  });
  return to_compute;
}

void course_sim::run_outline(const char* name, std::initializer_list<const void*> inputs,
                             void* output, size_t bytes_each, double instructions_per_thread) {
  launch(name, most_threads_per_block, [&](const auto&, Call& call, KernelWork& work) {
    for (const void* input : inputs) use_array(input, bytes_each, Mode::read, call, work);
    use_array(output, bytes_each, Mode::write, call, work);
    work.instructions =
        instructions_per_thread * static_cast<double>(work.blocks * work.threads_per_block);
  });
}

void __trap() { fail_kernel(cudaErrorLaunchFailure, kinds::kernel_traps); }

cudaError_t cudaFuncSetAttribute(const void*, cudaFuncAttribute attribute, int value) {
  return api_function(__func__, [&](ApiCall& api) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    const auto bytes = static_cast<size_t>(value);
    api.require(bytes <= most_shared_bytes, kinds::allows_too_much_shared_memory);
    allowed_shared_bytes = std::max(allowed_shared_bytes, bytes);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int threads,
                                                          size_t shared_bytes) {
  return api_function(__func__, [&](ApiCall& api) {
    api.require(threads > 0, kinds::empty_block);
    const int whole_warps = (threads + warpSize - 1) / warpSize * warpSize;
    api.result(blocks) = std::min({32, api.rt.profile.threads_per_multiprocessor / whole_warps,
                                   static_cast<int>(most_shared_bytes / (shared_bytes + 1))});
  });
}

cudaError_t cudaLaunchKernel(const void*, dim3, dim3, void**, size_t, cudaStream_t) {
  stop_as_unsupported(kinds::untyped_launch);
}
