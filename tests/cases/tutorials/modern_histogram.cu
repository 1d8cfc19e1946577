// Modern C++: owners, a device lambda, futures, and two streams that add to one histogram.
#include <array>
#include <future>
#include <iostream>
#include <memory>

template <class Body>
__global__ void for_each(int n, Body body) {
  if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n) body(i);
}

template <class T>
auto device_array(size_t count) {
  T* raw = nullptr;
  cudaMalloc(&raw, count * sizeof(T));
  cudaMemset(raw, 0, count * sizeof(T));
  return std::unique_ptr<T, decltype(&cudaFree)>(raw, cudaFree);
}

void count_from(unsigned first, unsigned* bins) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for_each<<<40, 250, 0, stream>>>(9999, [=] __device__(int i) { atomicAdd(&bins[(first + i) * (first + i) % 5], 1u); });
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
}

int main() {
  const auto bins = device_array<unsigned>(5);
  auto other = std::async(std::launch::async, count_from, 9999u, bins.get());
  count_from(0, bins.get());
  other.get();
  std::array<unsigned, 5> result;
  cudaMemcpy(result.data(), bins.get(), sizeof result, cudaMemcpyDefault);
  for (const unsigned count : result) std::cout << count << '\n';
}
