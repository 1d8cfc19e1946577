#include "harness/assignment.cuh"

void blur(const int* in, int* out, int width, int height);

int main(int, char** arguments) {
  const int width = std::atoi(arguments[1]);
  const int height = std::atoi(arguments[2]);
  Array<int> in("in", width * height);
  Array<int> out("out", width * height);
  in.randomize(0, 255);
  run_test([&] { blur(in, out, width, height); }, out);
}
