#include "harness/assignment.cuh"

void scale(const float* in, float* out, int n, float factor);

int main(int, char** arguments) {
  const int n = std::atoi(arguments[1]);
  Array<float> in("in", n);
  Array<float> out("out", n);
  in.randomize(-1000, 1000);
  run_test([&] { scale(in, out, n, 3); }, out);
}
