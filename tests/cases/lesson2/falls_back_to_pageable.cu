// Registers a vector, and carries on if that fails.
#include <vector>

#include "course.cuh"

void load_batch(int index, float* batch, size_t count);
void store_batch(int index, const float* batch, size_t count);

static void round_trip(float* host, float* device, size_t count, int rounds) {
  CUDA_CHECK(cudaMemcpy(device, host, count * sizeof(float), cudaMemcpyHostToDevice));
  transform<<<(count + 255) / 256, 256>>>(device, device, count, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(host, device, count * sizeof(float), cudaMemcpyDeviceToHost));
}

struct Pin {
  Pin(void* memory, size_t bytes) : memory(memory) {
    pinned = cudaHostRegister(memory, bytes, cudaHostRegisterDefault) == cudaSuccess;
    if (!pinned) cudaGetLastError();
  }
  ~Pin() {
    if (pinned) cudaHostUnregister(memory);
  }
  void* memory;
  bool pinned;
};

cudaError_t process_batches(int batches, float* device, size_t count, int rounds) {
  std::vector<float> batch(count);
  const Pin pin(batch.data(), count * sizeof(float));
  for (int i = 0; i < batches; ++i) {
    load_batch(i, batch.data(), count);
    round_trip(batch.data(), device, count, rounds);
    store_batch(i, batch.data(), count);
  }
  return cudaSuccess;
}

cudaError_t process_in_place(float* data, float* device, size_t count, int rounds) {
  const Pin pin(data, count * sizeof(float));
  round_trip(data, device, count, rounds);
  return cudaSuccess;
}
