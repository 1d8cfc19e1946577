// Checks the student's kernel and batch on small matrices. Large ones would take sim too long, so
// the batch is timed with the course's kernel.
// It gives away an answer, so finish the exercise before you read on.
#include <atomic>

#include "driver_kit.cuh"
#include "factors.h"
#include "given_kernel.cuh"

__global__ void multiply(const float* a, const float* b, float* c, int size);
void multiply_batch(const float* a, const float* b, float* c, int size, int count);
void queue_product(const float* a, const float* b, float* c, int size, cudaStream_t stream);

namespace {

using namespace course;
using namespace course::driver;

constexpr int tile_width = 16;
constexpr int largest_size = 1024;
constexpr int timed_count = 18;

bool uses_students_kernel = true;
std::atomic<int> products_queued = 0;

GIVEN_KERNEL void product(const float* a, const float* b, float* c, int size) {
#ifdef COURSE_SIM
  constexpr double instructions_per_step = 8;  // Gives the time that an H100 takes.
  course_sim::run_outline("product", {a, b}, c, sizeof(float) * size * size,
                          instructions_per_step * size);
#else
  __shared__ float tile_a[tile_width][tile_width];
  __shared__ float tile_b[tile_width][tile_width];
  const int x = threadIdx.x, column = blockIdx.x * tile_width + x;
  const int y = threadIdx.y, row = blockIdx.y * tile_width + y;
  float sum = 0;
  for (int start = 0; start < size; start += tile_width) {  // Timed sizes are whole tiles.
    tile_a[y][x] = a[row * size + start + x];
    tile_b[y][x] = b[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < tile_width; ++k) sum += tile_a[y][k] * tile_b[k][x];
    __syncthreads();
  }
  c[row * size + column] = sum;
#endif
}

struct Batch {
  Batch(int size, int count)
      : size(size),
        count(count),
        n(size_t{1} * size * size * count),
        a(n, "a"),
        b(n, "b"),
        c(n, "c") {}

  int size;
  int count;
  size_t n;
  PinnedArray a, b, c;

  void run_student() const {
    products_queued = 0;
    note("size", size);
    note("count", count);
    note("n", static_cast<double>(n));
    multiply_batch(a, b, c, size, count);
    use_results(a, c, n);
    host_writes(b, n * sizeof(float));
    note("products queued", products_queued);
  }

  void run_course(float* device, int lanes) const {
    const size_t elements = n / count;
    const size_t bytes = elements * sizeof(float);
    std::vector<cudaStream_t> streams(lanes);
    for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
    for (int i = 0; i < count; ++i) {
      const cudaStream_t stream = streams[i % lanes];
      float* own = device + i % lanes * 3 * elements;
      CUDA_CHECK(cudaMemcpyAsync(own, a + i * elements, bytes, cudaMemcpyDefault, stream));
      CUDA_CHECK(
          cudaMemcpyAsync(own + elements, b + i * elements, bytes, cudaMemcpyDefault, stream));
      queue_product(own, own + elements, own + 2 * elements, size, stream);
      CUDA_CHECK(
          cudaMemcpyAsync(c + i * elements, own + 2 * elements, bytes, cudaMemcpyDefault, stream));
    }
    CUDA_CHECK(cudaDeviceSynchronize());
    for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
  }

  void check_output() const {
    fill_inputs(c, n, seed());
    std::transform(+c, c + n, +a, element_of_a);
    std::transform(+c, c + n, +b, element_of_b);
    poison(c, n);
    begin_run("output", dirty);
    run_student();
    end_run();
    save("out", c, n * sizeof(float));
  }
};

/// The size at which a product takes as long as its three copies: the one grows with the cube of
/// the size, and the others with its square.
int balanced_size(float* device) {
  constexpr size_t elements = largest_size * largest_size;
  const PinnedArray host(elements, "host");
  begin_run("tuning", hollow);
  const double uploads_us = 2 * copy_time_us(device, host, elements);
  const double copies_us = uploads_us + copy_time_us(host, device, elements);
  const double product_us =
      time_us([&] { queue_product(device, device, device + elements, largest_size, nullptr); });
  end_run();
  return std::clamp(static_cast<int>(largest_size * copies_us / product_us) / 64 * 64, 256,
                    largest_size);
}

void drive() {
  const DeviceArray device(size_t{9} * largest_size * largest_size, "device");
  bool always_queued = true;
  const std::pair<int, int> batches[]{{48, 1}, {21, 10}, {16, 2}, {70, 1}, {1, 4}};
  for (const auto& [size, count] : batches) {
    Batch(size, count).check_output();
    always_queued = always_queued && products_queued == count;
  }
  if (!always_queued) return;  // The student's own launches would take sim hours.

  uses_students_kernel = false;
  const Batch large(balanced_size(device), timed_count);
  time_in_turn([&] { large.run_course(device, 1); }, [&] { large.run_course(device, 2); },
               [&] { large.run_student(); });
}

}  // namespace

void queue_product(const float* a, const float* b, float* c, int size, cudaStream_t stream) {
  const unsigned tiles = (size + tile_width - 1) / tile_width;
  const dim3 grid(tiles, tiles), block(tile_width, tile_width);
  if (uses_students_kernel) {
    multiply<<<grid, block, 0, stream>>>(a, b, c, size);
  } else {
    product<<<grid, block, 0, stream>>>(a, b, c, size);
  }
  CUDA_CHECK(cudaGetLastError());
  ++products_queued;
}

int main() {
  drive();
  finish();
}
