// What every exercise can use.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

// A stand-in for real work: scrambles in[i] into out[i], and takes longer the more rounds it has.
// Launch one thread for each element, with any block size. It checks its bounds, and `in` may
// equal `out`.
__global__ void transform(const float* in, float* out, size_t n, int rounds);

// Ends the program with a message if a CUDA call fails.
#define CUDA_CHECK(...) course_check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// The runner defines this, to put the failure in its report.
extern "C" __attribute__((weak)) void course_check_failed(const char* call, cudaError_t error,
                                                          const char* text, const char* file,
                                                          int line);

inline void course_check(cudaError_t error, const char* call, const char* file, int line) {
  if (error == cudaSuccess) return;
  const char* text = cudaGetErrorString(error);
  std::fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, call, text);
  if (course_check_failed != nullptr) course_check_failed(call, error, text, file, line);
  std::exit(EXIT_FAILURE);
}
