// Lets a copy know the size of a host variable, in the way that _FORTIFY_SOURCE does for memcpy.
#pragma once

#include "api.h"

namespace course_sim {

/// The bytes from each pointer to the end of its object, or SIZE_MAX where that is unknown.
struct Room {
  size_t to;
  size_t from;
};

cudaError_t copy_within(Room room, void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
cudaError_t copy_within(Room room, void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                        cudaStream_t stream);

}  // namespace course_sim

// A compiler works the sizes out only when it optimizes. A function's address is the library's.
#if defined(__OPTIMIZE__) && defined(COURSE_SIM_WATCHED)
#define COURSE_SIM_CHECKED extern inline __attribute__((gnu_inline, always_inline))
#define COURSE_SIM_ROOM \
  { __builtin_object_size(to, 0), __builtin_object_size(from, 0) }
extern "C" {
COURSE_SIM_CHECKED cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes,
                                          cudaMemcpyKind kind) {
  return course_sim::copy_within(COURSE_SIM_ROOM, to, from, bytes, kind);
}
COURSE_SIM_CHECKED cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes,
                                               cudaMemcpyKind kind, cudaStream_t stream) {
  return course_sim::copy_within(COURSE_SIM_ROOM, to, from, bytes, kind, stream);
}
}
#undef COURSE_SIM_ROOM
#undef COURSE_SIM_CHECKED
#endif
