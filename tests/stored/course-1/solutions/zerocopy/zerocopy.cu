// Zero-copy memory.
#include "course.cuh"

// Data that is used again is worth a copy: every pass then runs at the speed of device memory.
void transform_repeatedly(const float* in, float* out, size_t n, int rounds, int passes) {
  const size_t bytes = n * sizeof(float);
  float* device;
  CUDA_CHECK(cudaMalloc(&device, bytes));
  CUDA_CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice));
  for (int pass = 0; pass < passes; ++pass) {
    transform<<<(n + 255) / 256, 256>>>(device, device, n, rounds);
    CUDA_CHECK(cudaGetLastError());
  }
  CUDA_CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device));
}

void transform_once(const cudaDeviceProp& gpu, const float* in, float* out, size_t n, int rounds) {
  if (!gpu.canMapHostMemory) return transform_repeatedly(in, out, n, rounds, 1);

  // The same memory, by the addresses that the GPU knows it by.
  float *mapped_in, *mapped_out;
  CUDA_CHECK(cudaHostGetDevicePointer(&mapped_in, const_cast<float*>(in), 0));
  CUDA_CHECK(cudaHostGetDevicePointer(&mapped_out, out, 0));

  // While some warps wait for the link, others compute: one kernel is the whole pipeline.
  transform<<<(n + 255) / 256, 256>>>(mapped_in, mapped_out, n, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());  // No copy waits for the kernel here, so we must.
}
