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
  cudaStream_t streams[3];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  const int band = (height + 7) / 8 * width;
  for (int first = 0; first < pixels; first += band) {
    const int count = std::min(band, pixels - first);
    int* result = data + pixels + first;
    cudaStream_t stream = streams[first / band % 3];
    cudaMemcpyAsync(data + first, in + first, count * sizeof(int), cudaMemcpyDefault, stream);
    blur_rows<<<(count + 255) / 256, 256, 0, stream>>>(data + first, result, width, count);
    cudaMemcpyAsync(out + first, result, count * sizeof(int), cudaMemcpyDefault, stream);
  }
  cudaDeviceSynchronize();
  for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
  cudaFree(data);
}
