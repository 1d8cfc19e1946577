// Zero-copy memory. Check it with `./course check zerocopy`.
//
// Both functions give the right result, and each uses the method that suits the other. In both,
// `in` and `out` are pinned and mapped, and `out` must be complete on return.
#include "course.cuh"

// Runs the n elements of `in` through `transform` into `out`. Where `gpu` can map host memory, it
// must do that with no copies and no device memory. Where it cannot, it must still work.
void transform_once(const cudaDeviceProp& gpu, const float* in, float* out, size_t n, int rounds) {
  // TODO: each element is touched once. If the GPU can, let the kernel use the arrays in place.
  const size_t bytes = n * sizeof(float);
  float* device;
  CUDA_CHECK(cudaMalloc(&device, bytes));
  CUDA_CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice));
  transform<<<(n + 255) / 256, 256>>>(device, device, n, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device));
}

// The same, but each element goes through `transform` `passes` times, which is 1 or more. It may
// cross the link only once in each direction.
void transform_repeatedly(const float* in, float* out, size_t n, int rounds, int passes) {
  // TODO: every pass here pulls all the data across the link, and pushes it back.
  for (int pass = 0; pass < passes; ++pass) {
    transform<<<(n + 255) / 256, 256>>>(pass == 0 ? in : out, out, n, rounds);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaDeviceSynchronize());
}
