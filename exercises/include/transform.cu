#include "driver_kit.cuh"
#include "scramble.h"

#ifndef COURSE_SIM

__global__ void transform(const float* in, float* out, size_t n, int rounds) {
  const size_t block = (size_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const size_t i = block * (blockDim.x * blockDim.y * blockDim.z) + thread;
  if (i >= n) return;
  auto x = static_cast<std::uint32_t>(in[i]);
#pragma unroll 1  // Unrolled, the compiler would fold the rounds together.
  for (int round = 0; round < rounds; ++round) x *= course::scramble_factor;
  out[i] = static_cast<float>(x & course::scramble_mask);
}

#else

// The same results, accesses and modelled time, without billions of rounds on a CPU.
void transform(const float* in, float* out, size_t n, int rounds) {
  const double instructions = course::transform_instructions(rounds);
  const size_t reached = course_sim::run_elementwise(
      {"transform", in, out, n, sizeof(float), max(rounds, 0), instructions});
  course::scramble(in, out, reached, rounds);
}

#endif

void course::driver::launch_transform(const float* in, float* out, size_t n, int rounds,
                                      cudaStream_t stream) {
  transform<<<(n + 255) / 256, 256, 0, stream>>>(in, out, n, rounds);
}
