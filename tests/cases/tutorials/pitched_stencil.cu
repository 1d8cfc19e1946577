// Pitched memory, 2-D copies, and constant and device symbols.
#include <stdio.h>

#define W 50
#define H 20

__constant__ int weights[3];
__device__ int largest = -1, calls;
__managed__ int bias = 7;

__global__ void blur(const int *in, int *out, size_t pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= W || y >= H) return;
  const int *row = (const int *)((const char *)in + y * pitch);
  int sum = bias;
  for (int k = -1; k <= 1; k++) sum += weights[k + 1] * row[min(max(x + k, 0), W - 1)];
  ((int *)((char *)out + y * pitch))[x] = sum;
  atomicMax(&largest, sum);
  atomicAdd(&calls, 1);
}

int image[H][W];

int main(void) {
  int w[3] = {1, 2, 1}, *in, *out, top, count;
  size_t pitch;
  for (int i = 0; i < W * H; i++) image[i / W][i % W] = i * 37 % 101;
  cudaMallocPitch((void **)&in, &pitch, W * sizeof(int), H);
  cudaMallocPitch((void **)&out, &pitch, W * sizeof(int), H);
  cudaMemset2D(out, pitch, 0, W * sizeof(int), H);
  cudaMemcpy2D(in, pitch, image, sizeof image[0], W * sizeof(int), H, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(weights, w, sizeof w);
  bias += 1;
  blur<<<dim3(4, 3), dim3(16, 8)>>>(in, out, pitch);
  cudaMemcpy2D(image, sizeof image[0], out, pitch, W * sizeof(int), H, cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&top, largest, sizeof top);
  cudaMemcpyFromSymbol(&count, calls, sizeof count);
  printf("%d %d %d %d: %s\n", image[0][0], image[H - 1][W - 1], top, count, cudaGetErrorString(cudaGetLastError()));
  cudaFree(in);
  cudaFree(out);
}
