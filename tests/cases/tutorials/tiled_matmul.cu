// A template kernel with shared tiles, a struct argument, and pageable vectors.
#include <cuda.h>
#include <device_launch_parameters.h>

#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

struct Matrix {
  int side;
  int* cells;
  __host__ __device__ int& at(int row, int column) const { return cells[row * side + column]; }
};

template <int TILE>
__global__ void __launch_bounds__(TILE* TILE) multiply(const Matrix a, const Matrix b, Matrix c) {
  __shared__ int left[TILE][TILE], right[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  int sum = 0;
  for (int base = 0; base < a.side; base += TILE) {
    left[y][x] = a.at(row, base + x);
    right[y][x] = b.at(base + y, column);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < TILE; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c.at(row, column) = sum;
}

int main() {
  const int side = 96;
  vector<int> host(side * side);
  Matrix m[3];
  for (int k = 0; k < 3; ++k) {
    for (size_t i = 0; i < host.size(); ++i) host[i] = (i * (k + 3)) % 11;
    m[k].side = side;
    cudaMalloc(&m[k].cells, host.size() * sizeof(int));
    cudaMemcpy(m[k].cells, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
  }
  multiply<16><<<dim3(side / 16, side / 16), dim3(16, 16)>>>(m[0], m[1], m[2]);
  cudaMemcpy(host.data(), m[2].cells, host.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cout << host[1234] << ' ' << accumulate(host.begin(), host.end(), 0L) << endl;
  for (Matrix& each : m) cudaFree(each.cells);
}
