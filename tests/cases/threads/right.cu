// Kernels that are right, although each looks like one of the faults in wrong.cu.
#include <algorithm>
#include <cstdio>
#include <vector>

constexpr unsigned everyone = 0xffffffff;
constexpr int cells = 4096;

__device__ int id() { return blockIdx.x * blockDim.x + threadIdx.x; }

// ---- The same value from several threads.

__global__ void same_flag(int* out) {
  for (int i = 0; i < 2; ++i) *out = 1;
}

__global__ void same_value_then_read(int* out) {
  __shared__ int size;
  size = blockDim.x;
  __syncwarp();
  atomicAdd(out, size);
}

__global__ void each_block_sets_it(int* out) {
  if (threadIdx.x == 0) out[1] = 3;
  __syncthreads();
  atomicAdd(out, out[1]);
}

// ---- Neighbours that do not overlap.

struct Padded {
  char tag;
  int value;
};

__global__ void bytes_and_words(int* out) {
  __shared__ __align__(16) unsigned char bytes[256];
  bytes[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd(out, __popc(reinterpret_cast<unsigned*>(bytes)[threadIdx.x]));
}

__global__ void padding_is_copied(int* out) {
  __shared__ Padded first[32], second[32];
  first[threadIdx.x].tag = 1;
  first[threadIdx.x].value = 2;
  __syncwarp();
  second[threadIdx.x] = first[31 - threadIdx.x];
  atomicAdd(out, second[threadIdx.x].value);
}

__global__ void unused_field_is_copied(int* out) {
  __shared__ float4 points[32];
  points[threadIdx.x].x = points[threadIdx.x].y = points[threadIdx.x].z = 1;
  __syncwarp();
  const float4 point = points[31 - threadIdx.x];
  reinterpret_cast<float4*>(out)[1 + threadIdx.x] = point;
  atomicAdd(out, point.x > 0 ? point.z : point.w);
}

__global__ void types_of_shared_variables(int* out) {
  __shared__ int start;
  __shared__ int one[4], other[sizeof one / sizeof one[0]];
  __shared__ decltype(start) another;
  if (threadIdx.x == 0) start = another = one[3] = other[3] = 1;
  __syncthreads();
  decltype(start) own = start;
  own += another + one[3] + other[3];
  const int before = ({ atomicAdd(out, own); });
  if (before < 0) atomicAdd(out, 1);
}

struct Pair {
  int a, b;
};
__device__ __attribute__((noinline)) Pair pair_of(int value) { return {value, value}; }

__global__ void return_structs(int* out, int value) { reinterpret_cast<Pair*>(out)[id()] = pair_of(value); }
__global__ void add_up(int* out, const int* in) { atomicAdd(out, in[id()] + 1); }

// ---- Barriers.

__global__ void returns_before_barrier(int* out) {
  __shared__ int part[64];
  part[threadIdx.x] = 1;
  if (threadIdx.x >= 40) return;
  __syncthreads();
  atomicAdd(out, part[39 - threadIdx.x]);
}

__global__ void barrier_between_like_branches(int* out) {
  __shared__ int value;
  const bool first = threadIdx.x == 0;
  if (first) value = 5;
  __syncthreads();
  if (first) atomicAdd(out, value);
}

__global__ void blocks_take_different_barriers(int* out) {
  if (blockIdx.x == 0) {
    __syncthreads();
  } else {
    atomicAdd(out, __syncthreads_count(threadIdx.x < 2));
  }
}

template <class T, int size>
__device__ T block_sum(T value) {
  static __shared__ T part[size];
  const auto at = [](int i) -> T& { return part[i]; };
  at(threadIdx.x) = value;
  for (int step = size / 2; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) part[threadIdx.x] += part[threadIdx.x + step];
  }
  __syncthreads();
  const T sum = part[0];
  __syncthreads();
  return sum;
}

__shared__ int outside_any_function[2][32];

__global__ void declarations(int* out) {
  __shared__ struct {
    int a[2];
  } unnamed;
  __shared__ int *pointer, plain __attribute__((aligned(8)));
  alignas(16) __shared__ volatile float wide[4];
  extern __shared__ int dynamic[];
  if (threadIdx.x == 0) unnamed.a[1] = plain = wide[3] = 1, pointer = &plain;
  dynamic[threadIdx.x] = outside_any_function[1][threadIdx.x] = 1;
  const int sum = block_sum<int, 32>(1) + block_sum<double, 32>(1) + block_sum<int, 32>(0);
  if (threadIdx.x == 1)
    *out = sum + unnamed.a[1] + *pointer + wide[3] + dynamic[0] + outside_any_function[1][0] + sizeof wide;
}

// ---- Warps.

__global__ void half_warps(int* out) {
  __shared__ int part[32];
  const int t = threadIdx.x;
  part[t] = t;
  __syncwarp(t < 16 ? 0x0000ffff : 0xffff0000);
  atomicAdd(out, part[t ^ 1]);
}

__global__ void warp_sync_in_both_branches(int* out) {
  __shared__ int part[32];
  const int t = threadIdx.x;
  if (t % 2 == 0) {
    part[t] = 1;
    __syncwarp();
  } else {
    part[t] = 2;
    __syncwarp();
  }
  atomicAdd(out, part[t ^ 1]);
}

__global__ void swap_by_shuffle(int* out) {
  const int t = threadIdx.x;
  out[1 + (t ^ 1)] = __shfl_sync(everyone, out[1 + t], t) + 1;
  atomicAdd(out, 1);
}

__global__ void mask_from_a_ballot(int* out) {
  const unsigned mask = __ballot_sync(everyone, threadIdx.x < 40);
  if (threadIdx.x < 40) atomicAdd(out, __shfl_sync(mask, 2, 0));
  __syncthreads();
}

__global__ void active_mask_then_whole_warp(int* out) {
  int lanes = 0;
  if (threadIdx.x % 4 == 0) lanes = __any_sync(__activemask(), 1);
  atomicAdd(out, __popc(__ballot_sync(everyone, lanes > 0)) > 0);
}

__global__ void one_lane_adds_for_all(int* out) {
  if (threadIdx.x % 2 == 0) return;
  const unsigned active = __activemask();
  const unsigned rank = __popc(active & ((1u << threadIdx.x % 32) - 1));
  int first;
  if (rank == 0) first = atomicAdd(out, __popc(active));
  out[1 + __shfl_sync(active, first, __ffs(active) - 1) + rank] = threadIdx.x;
}

// ---- Atomics and fences.

__global__ void compare_loop(int* out) {
  int old = *out, assumed;
  do {
    assumed = old;
    old = atomicCAS(out, assumed, assumed + 2);
  } while (assumed != old);
}

__global__ void last_block_sums(int* out) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    out[2 + blockIdx.x] = 3;
    __threadfence();
    is_last = atomicInc(reinterpret_cast<unsigned*>(out + 1), gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last) return;
  if (threadIdx.x < gridDim.x) atomicAdd(out, static_cast<volatile int*>(out)[2 + threadIdx.x]);
  if (threadIdx.x == 0) out[1] = 0;
}

template <bool all_fence>
__global__ void whole_block_hands_over(int* out) {
  __shared__ bool is_last;
  out[2 + id()] = 1;
  if (all_fence) __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) {
    if (!all_fence) __threadfence();
    is_last = atomicAdd(out + 1, 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  for (int i = threadIdx.x; is_last && i < gridDim.x * blockDim.x; i += blockDim.x) atomicAdd(out, out[2 + i]);
}

__global__ void lock_with_fences(int* out) {
  while (atomicCAS(out + 1, 0, 1) != 0) {
  }
  __threadfence();
  *out += 1;
  __threadfence();
  atomicExch(out + 1, 0);
}

__global__ void chain_of_blocks(int* out) {
  __shared__ int turn;
  volatile int* flags = out + 100;
  if (threadIdx.x != 0) return;
  turn = atomicAdd(out + 1, 1);
  while (turn > 0 && flags[turn - 1] == 0) {
  }
  __threadfence();
  *out += 2;
  __threadfence();
  flags[turn] = 1;
}

__global__ void volatile_flag_in_a_block(int* out) {
  __shared__ int data;
  __shared__ volatile int ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x == 63) {
    data = 9;
    __threadfence_block();
    ready = 1;
  } else if (threadIdx.x < 32) {
    while (ready == 0) {
    }
    __threadfence_block();
    atomicAdd(out, data);
  }
}

__global__ void stop_when_found(int* out) {
  volatile int* found = out;
  for (int i = 0; i < 50 && *found == 0; ++i) {
    if (id() % 50 == i && i > 20) *found = 1;
  }
}

__global__ void queue_of_results(int* out) { out[1 + atomicAdd(out, 1)] = id(); }

__global__ void block_scope_within_a_block(int* out) { atomicAdd_block(out + blockIdx.x, 1); }

__global__ void shared_histogram(int* out) {
  __shared__ int bins[8];
  if (threadIdx.x < 8) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 8], 1);
  __syncthreads();
  if (threadIdx.x < 8) atomicAdd(out, bins[threadIdx.x]);
}

// ---- Memory that was written in another way.

__global__ void reads_only_under_a_condition(int* out, int rounds) {
  __shared__ int never_written;
  int sum = 1;
  for (int i = 0; i < rounds; ++i) {
    if (i > 100) sum += never_written;
  }
  atomicAdd(out, sum);
}

__global__ void aligned_parts(int* out) {
  const int2 two = *reinterpret_cast<int2*>(out + 2);
  const Pair pair = *reinterpret_cast<Pair*>(out + 5);
  const int3 three = *reinterpret_cast<int3*>(out + 7);
  *out = 1 + two.x + pair.b + three.z;
}

int* out;
bool all_right = true;

void expect(int value, int line) {
  int result = 0;
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  if (result != value) std::printf("line %d: %d, not %d\n", line, result, value);
  all_right &= result == value;
  cudaMemset(out, 0, cells * sizeof(int));
}
#define EXPECT(value) expect(value, __LINE__)

int main() {
  cudaMalloc(&out, cells * sizeof(int));
  cudaMemset(out, 0, cells * sizeof(int));
  same_flag<<<4, 64>>>(out), EXPECT(1);
  same_value_then_read<<<2, 64>>>(out), EXPECT(128 * 64);
  each_block_sets_it<<<3, 64>>>(out), EXPECT(3 * 192);
  bytes_and_words<<<1, 256>>>(out), EXPECT(256);
  padding_is_copied<<<2, 32>>>(out), EXPECT(128);
  unused_field_is_copied<<<1, 32>>>(out), EXPECT(32);
  types_of_shared_variables<<<1, 32>>>(out), EXPECT(128);
  returns_before_barrier<<<1, 64>>>(out), EXPECT(40);
  barrier_between_like_branches<<<2, 64>>>(out), EXPECT(10);
  blocks_take_different_barriers<<<2, 64>>>(out), EXPECT(128);
  declarations<<<1, 32, 128>>>(out), EXPECT(64 + 5 + 16);
  half_warps<<<1, 32>>>(out), EXPECT(496);
  warp_sync_in_both_branches<<<1, 32>>>(out), EXPECT(48);
  swap_by_shuffle<<<1, 32>>>(out), EXPECT(32);
  mask_from_a_ballot<<<1, 64>>>(out), EXPECT(80);
  active_mask_then_whole_warp<<<1, 48>>>(out), EXPECT(48);
  one_lane_adds_for_all<<<1, 64>>>(out), EXPECT(32);
  compare_loop<<<3, 64>>>(out), EXPECT(384);
  last_block_sums<<<20, 64>>>(out), EXPECT(60);
  whole_block_hands_over<true><<<8, 64>>>(out), EXPECT(512);
  whole_block_hands_over<false><<<8, 64>>>(out), EXPECT(512);
  lock_with_fences<<<4, 64>>>(out), EXPECT(256);
  chain_of_blocks<<<30, 32>>>(out), EXPECT(60);
  volatile_flag_in_a_block<<<2, 64>>>(out), EXPECT(2 * 32 * 9);
  stop_when_found<<<4, 64>>>(out), EXPECT(1);
  queue_of_results<<<4, 64>>>(out), EXPECT(256);
  block_scope_within_a_block<<<4, 64>>>(out), EXPECT(64);
  shared_histogram<<<3, 64>>>(out), EXPECT(192);
  reads_only_under_a_condition<<<1, 32>>>(out, 5), EXPECT(32);
  aligned_parts<<<1, 1>>>(out), EXPECT(1);

  for (const int value : {0, 2}) {
    int* pairs;
    cudaMalloc(&pairs, 128 * sizeof(int));
    return_structs<<<1, 64>>>(pairs, value);
    add_up<<<2, 64>>>(out, pairs), EXPECT(128 * (value + 1));
    cudaFree(pairs);
  }

  // A copy carries the unwritten half along, and nothing reads that half.
  int *half, *copy;
  cudaMalloc(&half, 128 * sizeof(int));
  cudaMalloc(&copy, 128 * sizeof(int));
  std::vector<int> ones(64, 1);
  cudaMemcpy(half, ones.data(), 64 * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(copy, half, 128 * sizeof(int), cudaMemcpyDeviceToDevice);
  add_up<<<1, 64>>>(out, copy), EXPECT(128);

  int* grown = static_cast<int*>(std::malloc(4));
  grown = static_cast<int*>(std::realloc(grown, 64 * sizeof(int)));
  cudaMemcpy(grown, copy, 64 * sizeof(int), cudaMemcpyDeviceToHost);
  std::free(grown);
  for (int* array : {out, half, copy}) cudaFree(array);
  std::puts(all_right && cudaDeviceSynchronize() == cudaSuccess ? "right" : "wrong");
}
