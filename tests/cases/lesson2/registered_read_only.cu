// Lesson 2: pinned memory with cudaMallocHost. Check it with `./course check lesson2`.
//
// This code gives the right answers, but every copy goes through pageable memory. Pin it: once,
// with the matching release, and returning the error if pinning fails.
#include <cstdlib>

#include "course.cuh"

// Given: where the batches come from, and where their results go.
void load_batch(int index, float* batch, size_t count);
void store_batch(int index, const float* batch, size_t count);

// Owns a host buffer of floats.
class HostBuffer {
 public:
  HostBuffer() = default;
  HostBuffer(const HostBuffer&) = delete;  // Two owners would free it twice.
  HostBuffer& operator=(const HostBuffer&) = delete;

  // TODO: allocate pinned memory, and release it with the matching call.
  cudaError_t allocate(size_t count) {
    return cudaMallocHost(&data_, count*sizeof(float));
  }
  ~HostBuffer() { cudaFreeHost(data_); }

  float* data() const { return data_; }

 private:
  float* data_ = nullptr;
};

// Uploads `host`, transforms it, and downloads the result over it.
static void round_trip(float* host, float* device, size_t count, int rounds) {
  CUDA_CHECK(cudaMemcpy(device, host, count * sizeof(float), cudaMemcpyHostToDevice));
  transform<<<(count + 255) / 256, 256>>>(device, device, count, rounds);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(host, device, count * sizeof(float), cudaMemcpyDeviceToHost));
}

// Loads, transforms and stores each batch of `count` floats. `device` has room for one batch.
cudaError_t process_batches(int batches, float* device, size_t count, int rounds) {
  HostBuffer batch;
  if (auto e=batch.allocate(count)) return e;
  for (int index = 0; index < batches; ++index) {
    // TODO: pinning is slow, so do it once. If it fails, return the error.


    load_batch(index, batch.data(), count);
    round_trip(batch.data(), device, count, rounds);
    store_batch(index, batch.data(), count);
  }
  return cudaSuccess;
}

// Transforms an array that someone else allocated, in pageable memory.
cudaError_t process_in_place(float* data, float* device, size_t count, int rounds) {
  // TODO: pin `data` where it is, and unpin it afterwards. If that fails, return the error.
  if (auto e=cudaHostRegister(data,count*sizeof(float),cudaHostRegisterReadOnly)) return e;
  round_trip(data, device, count, rounds);
  return cudaHostUnregister(data);
  return cudaSuccess;
}
