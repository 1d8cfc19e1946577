#include "harness/assignment.cuh"

void histogram(const unsigned char* data, int n, int* bins);

int main(int, char** arguments) {
  const int n = std::atoi(arguments[1]);
  Array<unsigned char> data("data", n, Memory::device);
  Array<int> bins("bins", 256, Memory::device);
  data.randomize(0, 255);
  run_test([&] { histogram(data, n, bins); }, bins);
}
