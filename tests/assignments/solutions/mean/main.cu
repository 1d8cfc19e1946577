#include <chrono>
#include <fstream>
#include <iostream>

#include "sum.h"

int main(int, char** arguments) {
  float* numbers;
  cudaMallocHost(&numbers, 1000 * sizeof(float));
  int n = 0;
  for (std::ifstream file(arguments[1]); n < 1000 && file >> numbers[n];) ++n;
  float factor = 0;
  std::cin >> factor;
  std::cout << "mean: " << factor * sum_on_gpu(numbers, n) / n << '\n';
  std::cout << "Time: " << std::chrono::steady_clock::now().time_since_epoch().count() << '\n';
  cudaFreeHost(numbers);
}
