#include <algorithm>

__global__ void blur_rows(const int* in, int* out, int width, int pixels) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pixels) return;
  const int x = i % width;
  out[i] = (in[x > 0 ? i - 1 : i] + in[i] + in[x + 1 < width ? i + 1 : i]) / 3;
}

void blur(const int* in, int* out, int width, int height) {
  const int pixels = width * height;
  int* data;
  cudaMalloc(&data, 2 * pixels * sizeof(int));
  for (int first = 0; first < pixels; first += 16 * width) {
    const int count = std::min(16 * width, pixels - first);
    cudaMemcpy(data, in + first, count * sizeof(int), cudaMemcpyDefault);
    blur_rows<<<(count + 255) / 256, 256>>>(data, data + pixels, width, count);
    cudaMemcpy(out + first, data + pixels, count * sizeof(int), cudaMemcpyDefault);
  }
  cudaFree(data);
}
