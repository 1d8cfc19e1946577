// A batch of matrix products. Check it with `./course check matmul`.
//
// The results are right, but the kernel reads every input many times over, and the products take
// turns. Tile the kernel, and spread the batch over several streams.
#include "course.cuh"

constexpr int tile = 16;

// Given: queues `multiply` in the stream, with one thread for each element of c, in blocks of
// tile × tile threads. For timing, the runner puts a kernel of its own in the place of yours.
void queue_product(const float* a, const float* b, float* c, int size, cudaStream_t stream);

// c = a × b. Each is size × size, stored row by row. `size` need not be a multiple of `tile`.
__global__ void multiply(const float* a, const float* b, float* c, int size) {
  const int row = blockIdx.y * tile + threadIdx.y;
  const int column = blockIdx.x * tile + threadIdx.x;
  if (row >= size || column >= size) return;

  // TODO: have the block load a tile of a and a tile of b into shared memory, and work from there.
  float sum = 0;
  for (int k = 0; k < size; ++k) sum += a[row * size + k] * b[k * size + column];
  c[row * size + column] = sum;
}

// Makes `count` products, with one call of queue_product for each. a, b and c are pinned, and each
// holds `count` matrices, one after another. Copy each to or from device memory. c must be complete
// on return.
void multiply_batch(const float* a, const float* b, float* c, int size, int count) {
  const size_t elements = static_cast<size_t>(size) * size;
  const size_t bytes = elements * sizeof(float);

  // TODO: make a few lanes, each with a stream and three matrices of its own.
  float *device_a, *device_b, *device_c;
  CUDA_CHECK(cudaMalloc(&device_a, bytes));
  CUDA_CHECK(cudaMalloc(&device_b, bytes));
  CUDA_CHECK(cudaMalloc(&device_c, bytes));

  for (int i = 0; i < count; ++i) {
    // TODO: give the products to the lanes in turn.
    CUDA_CHECK(cudaMemcpy(device_a, a + i * elements, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(device_b, b + i * elements, bytes, cudaMemcpyHostToDevice));
    queue_product(device_a, device_b, device_c, size, nullptr);
    CUDA_CHECK(cudaMemcpy(c + i * elements, device_c, bytes, cudaMemcpyDeviceToHost));
  }

  // TODO: wait for the lanes, then release them.
  CUDA_CHECK(cudaFree(device_a));
  CUDA_CHECK(cudaFree(device_b));
  CUDA_CHECK(cudaFree(device_c));
}
