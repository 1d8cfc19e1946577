#include "course.cuh"

// Sets out[i] to factor * in[i], for n elements. Both arrays are in pinned host memory.
void scale(const float* in, float* out, int n, float factor) {
  // TODO: Upload `in`, multiply each element in a kernel, and download the result to `out`.
}
