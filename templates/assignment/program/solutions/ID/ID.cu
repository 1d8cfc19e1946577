// Prints the square of each number in the file that its argument names.
#include <fstream>
#include <vector>

#include "course.cuh"

__global__ void square(float* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] *= data[i];
}

int main(int, char** arguments) {
  std::ifstream file(arguments[1]);
  std::vector<float> numbers;
  for (float number; file >> number;) numbers.push_back(number);

  const int n = static_cast<int>(numbers.size());
  const size_t bytes = n * sizeof(float);
  float* data;
  CUDA_CHECK(cudaMalloc(&data, bytes));
  CUDA_CHECK(cudaMemcpy(data, numbers.data(), bytes, cudaMemcpyHostToDevice));
  square<<<(n + 255) / 256, 256>>>(data, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(numbers.data(), data, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(data));

  for (const float number : numbers) std::printf("%g\n", number);
}
