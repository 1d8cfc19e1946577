// Prints what the runtime answers in edge cases. return_codes.txt is this program's output on a
// real GPU, and sim must print the same.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#define SHOW(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define SHOW_LAUNCH(...) (__VA_ARGS__, show(#__VA_ARGS__, cudaPeekAtLastError()))
#define SHOW_VALUE(...) std::printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))

constexpr size_t size = 4096;
constexpr cudaMemcpyKind up = cudaMemcpyHostToDevice;
constexpr cudaMemcpyKind down = cudaMemcpyDeviceToHost;

__device__ int table[4];
__constant__ float factor;

__global__ void nothing() {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void store(int* target) { *target = 1; }
__global__ void spin(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
}
constexpr long long a_while = 100'000'000;

void show(const char* call, cudaError_t result) {
  std::printf("%s -> %s, last %s\n", call, cudaGetErrorName(result),
              cudaGetErrorName(cudaGetLastError()));
}

int memory_type(const void* pointer) {
  cudaPointerAttributes attributes{};
  return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess ? attributes.type : -1;
}

// The calls are printed as they are spelled.
// clang-format off
void devices() {
  int value = 0;
  cudaDeviceProp properties;
  SHOW(cudaSetDevice(0));
  SHOW(cudaSetDevice(99));
  SHOW(cudaSetDevice(-1));
  SHOW(cudaGetDeviceCount(nullptr));
  SHOW(cudaGetDeviceProperties(&properties, 99));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
  SHOW_VALUE(value);
  SHOW(cudaSetDeviceFlags(cudaDeviceMapHost));
  SHOW(cudaSetDeviceFlags(0xffff));
  SHOW(cudaInitDevice(0, 0, 0));
  SHOW(cudaInitDevice(99, 0, 0));
}

void allocations() {
  char *device, *pinned, *managed, *other;
  char* pageable = static_cast<char*>(std::aligned_alloc(size, 4 * size));
  unsigned flags = 0;
  SHOW(cudaMalloc(&device, 0));
  SHOW_VALUE(device == nullptr);
  SHOW(cudaMallocHost(&pinned, 0));
  SHOW_VALUE(pinned == nullptr);
  SHOW(cudaMallocManaged(&managed, 0));
  SHOW(cudaMalloc(static_cast<void**>(nullptr), size));
  SHOW(cudaMalloc(&device, size_t{1} << 50));
  SHOW(cudaHostAlloc(&pinned, size, 0xff));
  SHOW(cudaMallocManaged(&managed, size, 0));
  SHOW(cudaMalloc(&device, size));
  SHOW(cudaMallocHost(&pinned, size));
  SHOW(cudaMallocManaged(&managed, size));
  SHOW_VALUE(reinterpret_cast<size_t>(device) % 256);
  SHOW_VALUE(memory_type(device + 1));
  SHOW_VALUE(memory_type(pinned));
  SHOW_VALUE(memory_type(managed));
  SHOW_VALUE(memory_type(pageable));
  SHOW(cudaHostGetDevicePointer(&other, pinned, 0));
  SHOW_VALUE(other == pinned);
  SHOW(cudaHostGetDevicePointer(&other, pageable, 0));
  SHOW(cudaHostGetDevicePointer(&other, pinned, 1));
  SHOW(cudaHostGetFlags(&flags, pinned));
  SHOW_VALUE(flags);
  SHOW(cudaHostGetFlags(&flags, pageable));
  SHOW(cudaHostRegister(pinned, size, 0));
  SHOW(cudaHostRegister(device, size, 0));
  SHOW(cudaHostRegister(nullptr, size, 0));
  SHOW(cudaHostRegister(pageable, 0, 0));
  SHOW(cudaHostUnregister(pageable));
  SHOW(cudaHostRegister(pageable, 2 * size, 0));
  SHOW_VALUE(memory_type(pageable));
  SHOW(cudaHostRegister(pageable, size, 0));
  SHOW(cudaHostRegister(pageable + size, 2 * size, 0));
  SHOW(cudaHostUnregister(pageable + size));
  SHOW(cudaFreeHost(pageable));
  SHOW(cudaHostUnregister(pageable));
  SHOW(cudaHostRegister(pageable, 100, 0));
  SHOW(cudaHostRegister(pageable + 100, 100, 0));
  SHOW(cudaMemcpy(device, pageable + 100, 1000, up));
  SHOW(cudaHostUnregister(pageable + 100));
  SHOW(cudaHostUnregister(pageable));
  SHOW(cudaHostUnregister(pinned));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFreeHost(nullptr));
  SHOW(cudaFree(pageable));
  SHOW(cudaFree(pinned));
  SHOW(cudaFree(device + 256));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(managed));
  SHOW(cudaFreeHost(pageable));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaFree(managed));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaMallocAsync(&device, 0, nullptr));
  SHOW(cudaFreeAsync(nullptr, nullptr));
  SHOW(cudaMallocAsync(&device, size, nullptr));
  SHOW(cudaFree(device));
  SHOW(cudaMalloc(&device, size));
  SHOW(cudaFreeAsync(device, nullptr));
  SHOW(cudaDeviceSynchronize());
  std::free(pageable);
}

void copies() {
  char *device, *second, *pinned;
  std::vector<char> pageable(4 * size);
  size_t pitch = 0;
  cudaMalloc(&device, size);
  cudaMallocHost(&pinned, size);
  SHOW(cudaMallocPitch(&second, &pitch, 100, 16));
  SHOW_VALUE(pitch);
  SHOW(cudaMemcpy(nullptr, nullptr, 0, up));
  SHOW(cudaMemcpy(nullptr, pinned, size, up));
  SHOW(cudaMemcpy(device, nullptr, size, up));
  SHOW(cudaMemcpy(device, pageable.data(), size + 1, up));
  SHOW(cudaMemcpy(pageable.data(), device + 1, size, down));
  SHOW(cudaMemcpyAsync(second, pinned, size + 1, up));
  SHOW(cudaMemcpy(device, pinned, size, static_cast<cudaMemcpyKind>(7)));
  for (int kind = 0; kind <= 4; ++kind) {
    const auto as = static_cast<cudaMemcpyKind>(kind);
    SHOW_VALUE(kind);
    SHOW(cudaMemcpy(device, pinned, 8, as));
    SHOW(cudaMemcpy(pinned, device, 8, as));
    SHOW(cudaMemcpy(device, pageable.data(), 8, as));
    SHOW(cudaMemcpy(pageable.data(), device, 8, as));
    SHOW(cudaMemcpy(device, second, 8, as));
    SHOW(cudaMemcpy(pinned, pageable.data(), 8, as));
    SHOW(cudaMemcpy(pageable.data(), pinned, 8, as));
    SHOW(cudaMemcpy(pageable.data(), pageable.data() + 8, 8, as));
  }
  SHOW(cudaMemset(nullptr, 0, 0));
  SHOW(cudaMemset(nullptr, 0, 1));
  SHOW(cudaMemset(device, 0, size + 1));
  SHOW(cudaMemset(pinned, 0, size));
  SHOW(cudaMemset(pageable.data(), 0, size));
  SHOW(cudaMemcpy2D(second, pitch, pinned, 100, 100, 16, up));
  SHOW(cudaMemcpy2D(second, pitch, pinned, 50, 100, 16, up));
  SHOW(cudaMemcpy2D(second, pitch, pinned, 100, 100, 17, up));
  SHOW(cudaMemset2D(second, pitch, 0, 100, 16));
  SHOW(cudaMemset2D(second, 50, 0, 100, 16));
  SHOW(cudaMemcpyToSymbol(table, pinned, sizeof table));
  SHOW(cudaMemcpyToSymbol(table, pinned, sizeof table, 4));
  SHOW(cudaMemcpyToSymbol(factor, pinned, 4, 0, down));
  SHOW(cudaMemcpyFromSymbol(pinned, factor, 4));
  SHOW(cudaMemcpyToSymbol(pitch, pinned, 4));
  cudaFree(second);
  SHOW(cudaFree(device));
  cudaFreeHost(pinned);
}

void streams_and_events() {
  cudaStream_t stream, other;
  cudaEvent_t start, stop, untimed;
  int priority = 0;
  float ms = 0;
  SHOW(cudaStreamCreateWithFlags(&stream, 0xff));
  SHOW(cudaStreamCreateWithPriority(&stream, cudaStreamDefault, -100));
  SHOW(cudaStreamGetPriority(stream, &priority));
  SHOW_VALUE(priority);
  SHOW(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  SHOW(cudaStreamDestroy(nullptr));
  SHOW(cudaEventCreateWithFlags(&start, 0xff));
  SHOW(cudaEventCreate(&start));
  SHOW(cudaEventCreate(&stop));
  SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaEventDestroy(nullptr));
  SHOW(cudaStreamWaitEvent(stream, nullptr));
  SHOW(cudaEventQuery(start));
  SHOW(cudaEventSynchronize(start));
  SHOW(cudaStreamWaitEvent(stream, start));
  SHOW(cudaStreamWaitEvent(stream, start, 0xff));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW(cudaEventRecord(start, stream));
  SHOW_LAUNCH(spin<<<1, 1, 0, stream>>>(a_while));
  SHOW(cudaEventRecord(stop, stream));
  SHOW(cudaEventRecord(untimed, stream));
  SHOW(cudaStreamQuery(stream));
  SHOW(cudaStreamQuery(other));
  SHOW(cudaStreamQuery(nullptr));
  SHOW(cudaEventQuery(stop));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW(cudaStreamSynchronize(nullptr));
  SHOW(cudaStreamQuery(stream));
  SHOW(cudaEventElapsedTime(&ms, start, untimed));
  SHOW(cudaEventElapsedTime(nullptr, start, stop));
  SHOW(cudaEventElapsedTime(&ms, stop, start));
  SHOW_VALUE(ms < -10);
  SHOW_LAUNCH(spin<<<1, 1>>>(a_while));
  SHOW(cudaStreamQuery(stream));
  SHOW(cudaStreamQuery(other));
  SHOW(cudaStreamSynchronize(stream));
  SHOW(cudaStreamQuery(nullptr));
  SHOW(cudaDeviceSynchronize());
  SHOW_LAUNCH(spin<<<1, 1, 0, other>>>(a_while));
  SHOW(cudaEventRecord(stop, other));
  SHOW(cudaStreamQuery(nullptr));
  SHOW(cudaStreamDestroy(other));
  SHOW(cudaEventQuery(stop));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaLaunchHostFunc(stream, nullptr, nullptr));
  for (cudaEvent_t event : {start, stop, untimed}) SHOW(cudaEventDestroy(event));
  SHOW(cudaStreamDestroy(stream));
}

void launches() {
  SHOW_LAUNCH(nothing<<<0, 1>>>());
  SHOW_LAUNCH(nothing<<<1, 0>>>());
  SHOW_LAUNCH(nothing<<<1, 1024>>>());
  SHOW_LAUNCH(nothing<<<1, 1025>>>());
  SHOW_LAUNCH(nothing<<<1, dim3(32, 33)>>>());
  SHOW_LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
  SHOW_LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
  SHOW_LAUNCH(nothing<<<1, 1, 48 * 1024>>>());
  SHOW_LAUNCH(nothing<<<1, 1, 48 * 1024 + 1>>>());
  SHOW(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
  SHOW_LAUNCH(nothing<<<1, 1, 64 * 1024>>>());
  SHOW_LAUNCH(bounded<<<1, 128>>>());
  SHOW_LAUNCH(bounded<<<1, 256>>>());
  nothing<<<0, 1>>>();
  SHOW(cudaDeviceSynchronize());
}

// Last, because nothing works after it.
void sticky_error() {
  void* pointer = nullptr;
  cudaStream_t stream;
  int count = 0;
  store<<<1, 1>>>(nullptr);
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMalloc(&pointer, size));
  SHOW(cudaStreamCreate(&stream));
  SHOW_LAUNCH(nothing<<<1, 1>>>());
  SHOW(cudaGetDeviceCount(&count));
}

// clang-format on

int main() {
  devices();
  allocations();
  copies();
  streams_and_events();
  launches();
  sticky_error();
  for (int code : {0,   1,   2,   3,   9,   12,  13,  17,  21,  35,  46,  98,  100, 101, 209,
                   400, 600, 700, 701, 702, 710, 712, 713, 716, 719, 800, 801, 999, 1234}) {
    const auto error = static_cast<cudaError_t>(code);
    std::printf("%d %s: %s\n", code, cudaGetErrorName(error), cudaGetErrorString(error));
  }
}
