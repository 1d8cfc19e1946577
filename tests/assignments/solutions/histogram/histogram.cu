__global__ void count(const unsigned char* data, int n, int* bins) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[data[i]], 1);
}

void histogram(const unsigned char* data, int n, int* bins) {
  cudaMemset(bins, 0, 256 * sizeof(int));
  count<<<(n + 255) / 256, 256>>>(data, n, bins);
}
