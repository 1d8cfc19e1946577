// Lesson 4: the double-buffer pipeline. Check it with `./course check lesson4`.
//
// This code gives the right answer, but while one engine works the other two are idle. Make the
// copies of one chunk overlap the kernel of another, for a speed-up of 1.5 or more.
#include <algorithm>

#include "course.cuh"

// Runs all n elements of `in` through `transform` into `out`, `chunk` elements at a time. Both
// arrays are pinned. `out` must be complete on return, and you may hold at most 8 chunks of device
// memory at once.
void pipeline(const float* in, float* out, size_t n, size_t chunk, int rounds) {
  // TODO: make two lanes, each with a stream and a device buffer of its own.
  float* buffer;
  CUDA_CHECK(cudaMalloc(&buffer, chunk * sizeof(float)));

  for (size_t offset = 0; offset < n; offset += chunk) {
    const size_t count = std::min(chunk, n - offset);  // The last chunk may be short.
    const size_t bytes = count * sizeof(float);
    const unsigned blocks = (count + 255) / 256;

    // TODO: give the chunks to the lanes in turn, and queue all three steps without waiting.
    CUDA_CHECK(cudaMemcpy(buffer, in + offset, bytes, cudaMemcpyHostToDevice));
    transform<<<blocks, 256>>>(buffer, buffer, count, rounds);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out + offset, buffer, bytes, cudaMemcpyDeviceToHost));
  }

  // TODO: wait for both lanes, then release them.
  CUDA_CHECK(cudaFree(buffer));
}
