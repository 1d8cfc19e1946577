// Standard owners with CUDA functions as deleters.
#include <memory>

#include "course.cuh"

void load_batch(int index, float* batch, size_t count);
void store_batch(int index, const float* batch, size_t count);

static void round_trip(float* host, float* device, size_t count, int rounds) {
  CUDA_CHECK(cudaMemcpy(device, host, count * sizeof(float), cudaMemcpyHostToDevice));
  transform<<<(count + 255) / 256, 256>>>(device, device, count, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(host, device, count * sizeof(float), cudaMemcpyDeviceToHost));
}

cudaError_t process_batches(int batches, float* device, size_t count, int rounds) {
  void* raw = nullptr;
  if (auto error = cudaHostAlloc(&raw, count * 4, cudaHostAllocPortable)) return error;
  std::unique_ptr<float, decltype(&cudaFreeHost)> batch(static_cast<float*>(raw), cudaFreeHost);
  for (int i = 0; i < batches; ++i) {
    load_batch(i, batch.get(), count);
    round_trip(batch.get(), device, count, rounds);
    store_batch(i, batch.get(), count);
  }
  return cudaSuccess;
}

cudaError_t process_in_place(float* data, float* device, size_t count, int rounds) {
  if (auto error = cudaHostRegister(data, count * 4, 0)) return error;
  std::shared_ptr<void> pinned(data, cudaHostUnregister);
  round_trip(data, device, count, rounds);
  return cudaSuccess;
}
