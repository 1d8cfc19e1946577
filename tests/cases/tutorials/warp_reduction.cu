// Shuffles, votes, dynamic shared memory and managed memory.
#include <cstdio>

template <typename T>
__inline__ __device__ T warpSum(T value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

template <typename T>
__global__ void reduce(const T* __restrict__ in, T* out, int n) {
  extern __shared__ unsigned char raw[];
  T* partial = reinterpret_cast<T*>(raw);
  T sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) sum += __ldg(&in[i]);
  sum = warpSum(sum);
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = sum;
  __syncthreads();
  if (threadIdx.x >= warpSize) return;
  sum = warpSum(threadIdx.x < blockDim.x / warpSize ? partial[threadIdx.x] : T(0));
  if (threadIdx.x == 0) atomicAdd(out, sum);
}

__global__ void lanes() {
  const int lane = threadIdx.x;
  const unsigned thirds = __ballot_sync(~0u, lane % 3 == 0);
  int scan = lane;
  for (int step = 1; step < 8; step *= 2) {
    const int below = __shfl_up_sync(~0u, scan, step, 8);
    if (lane % 8 >= step) scan += below;
  }
  if (lane % 3 == 0) scan += __shfl_sync(thirds, scan, 30);
  const int partner = __shfl_xor_sync(~0u, scan, 5);
  const int any = __any_sync(~0u, lane == 7), all = __all_sync(~0u, lane < 31);
  const int odd = __syncthreads_count(lane & 1);
  if (lane == 12) printf("%x %d %d %d %d %d %d\n", thirds, __popc(thirds), scan, partner, any, all, odd);
}

int main() {
  const int n = 100003;
  double *data, *total;
  cudaMallocManaged(&data, n * sizeof(double));
  cudaMallocManaged(&total, sizeof(double));
  for (int i = 0; i < n; i++) data[i] = i % 100;
  *total = 0;
  reduce<<<24, 256, 8 * sizeof(double)>>>(data, total, n);
  lanes<<<1, 32>>>();
  printf("launched\n");
  cudaDeviceSynchronize();
  printf("%.1f\n", *total);
  cudaFree(data);
  cudaFree(total);
}
