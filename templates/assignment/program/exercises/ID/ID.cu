// Prints the square of each number in the file that its argument names.
#include <fstream>
#include <vector>

#include "course.cuh"

int main(int, char** arguments) {
  std::ifstream file(arguments[1]);
  std::vector<float> numbers;
  for (float number; file >> number;) numbers.push_back(number);

  // TODO: Square the numbers in a kernel.

  for (const float number : numbers) std::printf("%g\n", number);
}
