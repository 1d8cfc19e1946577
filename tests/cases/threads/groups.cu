// Cooperative groups within a block, and the warp functions that they are made of.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;

__device__ int failures;
#define EXPECT(holds) \
  if (!(holds) && atomicAdd(&failures, 1) < 5) printf("line %d\n", __LINE__)

__device__ int sum_in(cg::thread_group group, int* room, int value) {
  const int rank = group.thread_rank();
  for (int step = group.size() / 2; step > 0; step /= 2) {
    room[rank] = value;
    group.sync();
    if (rank < step) value += room[rank + step];
    group.sync();
  }
  return value;
}

__global__ void groups() {
  __shared__ int room[64];
  const cg::thread_block block = cg::this_thread_block();
  const unsigned t = block.thread_rank();
  EXPECT(t == threadIdx.y * 16 + threadIdx.x && block.size() == 64);
  EXPECT(cg::this_grid().thread_rank() == blockIdx.x * 64 + t && cg::this_grid().size() == 128);
  const int of_block = sum_in(block, room, 1);
  EXPECT(t != 0 || of_block == 64);

  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto eight = cg::tiled_partition<8>(warp);
  EXPECT(eight.thread_rank() == t % 8 && eight.meta_group_rank() == t % 32 / 8);
  EXPECT(eight.meta_group_size() == 4 && warp.meta_group_rank() == t / 32);
  const int of_tile = sum_in(cg::tiled_partition(block, 8), room + t / 8 * 8, 2);
  EXPECT(t % 8 != 0 || of_tile == 16);
  EXPECT(eight.shfl(t, 3) == t / 8 * 8 + 3);
  EXPECT(eight.shfl_down(t, 2) == (t % 8 < 6 ? t + 2 : t));
  EXPECT(eight.shfl_up(t, 2) == (t % 8 >= 2 ? t - 2 : t));
  EXPECT(eight.shfl_xor(make_float3(0, 0, t), 1).z == (t ^ 1));
  EXPECT(eight.ballot(t % 2) == 0xAA);
  EXPECT(eight.match_any(t % 8 / 4) == (t % 8 < 4 ? 0x0F : 0xF0));
  EXPECT(cg::reduce(warp, 1, cg::plus<int>()) == 32);
  EXPECT(cg::reduce(eight, t, cg::greater<unsigned>()) == t / 8 * 8 + 7);
  EXPECT(cg::inclusive_scan(eight, 1u) == t % 8 + 1);
  EXPECT(cg::exclusive_scan(eight, 1u) == t % 8);

  const cg::coalesced_group thirds = cg::labeled_partition(warp, t % 32 % 3);
  EXPECT(thirds.thread_rank() == t % 32 / 3);
  EXPECT(cg::reduce(thirds, 1u, cg::plus<unsigned>()) == (t % 32 % 3 == 2 ? 10 : 11));
  EXPECT(cg::binary_partition(warp, t % 32 < 5).size() == (t % 32 < 5 ? 5 : 27));

  int are_equal = 0;
  EXPECT(__match_all_sync(~0u, t / 32, &are_equal) == ~0u && are_equal);
  EXPECT(__reduce_min_sync(~0u, int(t % 32) - 4) == -4);
  EXPECT(__reduce_or_sync(~0u, 1u << t % 4) == 15);
  cg::sync(block);
  if (t % 4 == 1) {
    const cg::coalesced_group active = cg::coalesced_threads();
    EXPECT(cg::reduce(active, t % 4, cg::plus<unsigned>()) == active.size());
  }
}

int main() {
  groups<<<2, dim3(16, 4)>>>();
  int count = -1;
  cudaMemcpyFromSymbol(&count, failures, sizeof count);
  std::puts(count == 0 ? "right" : "wrong");
}
