// Mapped and registered memory, vector types, a 3-D grid, and a launch macro for editors.
#include <cuda_runtime_api.h>
#include <stdio.h>

#ifdef __CUDACC__
#define KERNEL_ARGS2(grid, block) <<<grid, block>>>
#else
#define KERNEL_ARGS2(grid, block)
#endif
#define KERNEL extern "C" __global__ void

KERNEL lengths(const float4 *points, float *out, float *unused) {
  int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  int i = block * 8 + (threadIdx.z * 2 + threadIdx.y) * 2 + threadIdx.x;
  float4 p = points[i];
  out[i] = rsqrtf(1 / (p.x * p.x + p.y * p.y)) + __expf(p.w);
}

int main() {
  const int n = 8 * 24;
  float4 *points, *d_points;
  float *out = (float *)aligned_alloc(4096, 4096), *d_out;
  cudaSetDeviceFlags(cudaDeviceMapHost);
  cudaHostAlloc((void **)&points, n * sizeof(float4), cudaHostAllocMapped | cudaHostAllocWriteCombined);
  cudaHostRegister(out, 4096, cudaHostRegisterMapped);
  for (int i = 0; i < n; i++) points[i] = make_float4(3 * (i + 1), 4 * (i + 1), 0, 0);
  cudaHostGetDevicePointer((void **)&d_points, points, 0);
  cudaHostGetDevicePointer((void **)&d_out, out, 0);
  dim3 grid(2, 3, 4), block(2, 2, 2);
  lengths KERNEL_ARGS2(grid, block)(d_points, d_out, NULL);
  cudaDeviceSynchronize();
  printf("%.1f %.1f\n", out[0], out[n - 1]);
  cudaHostUnregister(out);
  free(out);
  cudaFreeHost(points);
}
