// Plain C, with a buffer for each direction and asynchronous copies.
#include "course.cuh"

void load_batch(int index, float* batch, size_t count);
void store_batch(int index, const float* batch, size_t count);

static void work(const float* in, float* out, float* d, size_t n, int rounds) {
  cudaMemcpyAsync(d, in, n * sizeof(float), cudaMemcpyHostToDevice);
  transform<<<(n + 63) / 64, 64>>>(d, d, n, rounds);
  cudaMemcpyAsync(out, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaDeviceSynchronize();
}

cudaError_t process_batches(int batches, float* device, size_t count, int rounds) {
  float *in = NULL, *out = NULL;
  cudaError_t status = cudaMallocHost((void**)&in, count * sizeof(float));
  if (status != cudaSuccess) goto done;
  status = cudaMallocHost((void**)&out, count * sizeof(float));
  if (status != cudaSuccess) goto done;
  for (int i = 0; i < batches; i++) {
    load_batch(i, in, count);
    work(in, out, device, count, rounds);
    store_batch(i, out, count);
  }
done:
  cudaFreeHost(in);
  cudaFreeHost(out);
  return status;
}

cudaError_t process_in_place(float* data, float* device, size_t count, int rounds) {
  cudaError_t status = cudaHostRegister(data, count * sizeof(float), 0);
  if (status == cudaSuccess) work(data, data, device, count, rounds);
  cudaHostUnregister(data);
  return status;
}
