// Barriers, warp functions, atomics and clocks.
#pragma once

#include <string.h>

#include "kernels.h"

// Declared by the real headers too, so kernels may print without including anything.
extern "C" int printf(const char* __restrict format, ...);

namespace course_sim {

struct BlockVote {
  int true_votes;
  int threads;
};
BlockVote block_barrier(bool vote);

/// The values that the lanes brought to a warp function, and which lanes came.
struct WarpValues {
  unsigned long long of[32];
  unsigned lanes;
};
const WarpValues& warp_exchange(unsigned mask, unsigned long long value);
unsigned long long warp_read(unsigned mask, unsigned long long value, int lane);
unsigned warp_ballot(unsigned mask, bool vote);
int lane();

/// Notes an atomic access. Threads take turns on one CPU, so the update itself can be plain.
void atomic_access(void* address, size_t bytes);

template <class T>
T shuffle(unsigned mask, T value, int from) {
  static_assert(sizeof(T) <= 8);
  union {
    unsigned long long bits;
    T value;
  } both{};
  both.value = value;
  both.bits = warp_read(mask, both.bits, from);
  return both.value;
}

}  // namespace course_sim

extern "C" {
long long clock64();
void __nanosleep(unsigned nanoseconds);
void __trap();
}

inline void __syncthreads() { course_sim::block_barrier(false); }
inline int __syncthreads_count(int vote) { return course_sim::block_barrier(vote != 0).true_votes; }
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) > 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

inline void __syncwarp(unsigned mask = ~0U) { course_sim::warp_exchange(mask, 0); }
inline unsigned __activemask() { return course_sim::warp_ballot(~0U, true); }
inline unsigned __ballot_sync(unsigned mask, int vote) {
  return course_sim::warp_ballot(mask, vote != 0);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

template <class T>
T __shfl_sync(unsigned mask, T value, int from, int width = 32) {
  return course_sim::shuffle(mask, value, (course_sim::lane() & -width) + (from & (width - 1)));
}
template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const int lane = course_sim::lane();
  return course_sim::shuffle(mask, value, unsigned(lane % width) < delta ? lane : lane - delta);
}
template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const int lane = course_sim::lane();
  return course_sim::shuffle(mask, value,
                             lane % width + delta < unsigned(width) ? lane + delta : lane);
}
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32) {
  const int lane = course_sim::lane();
  return course_sim::shuffle(mask, value,
                             (lane ^ bits) / width > lane / width ? lane : lane ^ bits);
}

template <class T>
T __ldg(const T* address) {
  return *address;
}

// Overloads and not templates, so that programs can add their own for other types.
#define COURSE_SIM_ATOMIC_AS(name, T, updated, ...)                               \
  __attribute__((no_sanitize("thread"))) inline T name(T* address, __VA_ARGS__) { \
    course_sim::atomic_access(address, sizeof(T));                                \
    const T old = *address;                                                       \
    *address = (updated);                                                         \
    return old;                                                                   \
  }
#define COURSE_SIM_ATOMIC(name, ...)              \
  COURSE_SIM_ATOMIC_AS(name, __VA_ARGS__)         \
  COURSE_SIM_ATOMIC_AS(name##_block, __VA_ARGS__) \
  COURSE_SIM_ATOMIC_AS(name##_system, __VA_ARGS__)
#define COURSE_SIM_INTEGER_ATOMICS(T)                                 \
  COURSE_SIM_ATOMIC(atomicAdd, T, old + value, T value)               \
  COURSE_SIM_ATOMIC(atomicSub, T, old - value, T value)               \
  COURSE_SIM_ATOMIC(atomicExch, T, value, T value)                    \
  COURSE_SIM_ATOMIC(atomicMin, T, value < old ? value : old, T value) \
  COURSE_SIM_ATOMIC(atomicMax, T, value > old ? value : old, T value) \
  COURSE_SIM_ATOMIC(atomicAnd, T, old& value, T value)                \
  COURSE_SIM_ATOMIC(atomicOr, T, old | value, T value)                \
  COURSE_SIM_ATOMIC(atomicXor, T, old ^ value, T value)               \
  COURSE_SIM_ATOMIC(atomicCAS, T, old == expected ? value : old, T expected, T value)

COURSE_SIM_INTEGER_ATOMICS(int)
COURSE_SIM_INTEGER_ATOMICS(unsigned)
COURSE_SIM_INTEGER_ATOMICS(long long)
COURSE_SIM_INTEGER_ATOMICS(unsigned long long)
COURSE_SIM_ATOMIC(atomicAdd, float, old + value, float value)
COURSE_SIM_ATOMIC(atomicAdd, double, old + value, double value)
COURSE_SIM_ATOMIC(atomicExch, float, value, float value)
COURSE_SIM_ATOMIC(atomicInc, unsigned, old >= limit ? 0 : old + 1, unsigned limit)
COURSE_SIM_ATOMIC(atomicDec, unsigned, old == 0 || old > limit ? limit : old - 1, unsigned limit)
#undef COURSE_SIM_INTEGER_ATOMICS
#undef COURSE_SIM_ATOMIC
#undef COURSE_SIM_ATOMIC_AS
