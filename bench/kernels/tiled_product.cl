// The kernel of tiled_product.cu, in OpenCL.
#define N 128
#define TILE 16

kernel void product(global const float* a, global const float* b, global float* c) {
  local float left[TILE][TILE], right[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int row = get_global_id(1), column = get_global_id(0);
  float sum = 0;
  for (int start = 0; start < N; start += TILE) {
    left[y][x] = a[row * N + start + x];
    right[y][x] = b[(start + y) * N + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * N + column] = sum;
}
