// Lesson 3: cudaMemcpyAsync in a stream. Check it with `./course check lesson3`.
//
// The GPU and the CPU each have a job here, and they take turns. Make them work at the same time,
// without waiting for anything on the device but your own work.
#include "course.cuh"

// Given: other work for the CPU, about as long as the GPU's. It touches none of your arrays.
void cpu_work();

// Runs the n elements of `in` through `transform` into `out`, and calls cpu_work once. Both arrays
// are pinned, and `device` has room for n floats. `out` must be complete on return.
void process(const float* in, float* out, float* device, size_t n, int rounds) {
  const size_t bytes = n * sizeof(float);
  const unsigned blocks = (n + 255) / 256;

  // TODO: create a stream, and queue these three steps in it without waiting.
  CUDA_CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice));
  transform<<<blocks, 256>>>(device, device, n, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));

  cpu_work();

  // TODO: wait for your stream, and destroy it.
}
