// What a running kernel tells its observers. Blocks run one after another, and the threads of a
// block take turns.
#pragma once

#include <array>
#include <functional>

#include "observers/addresses.h"
#include "observers/stamp.h"
#include "trace/trace.h"

namespace course::sim {

constexpr int warp_lanes = 32;
constexpr int most_threads_per_block = 1024;

enum class AccessKind {
  read,
  write,
  volatile_read,
  volatile_write,
  atomic_update,
  atomic_exchange,
  atomic_compare,
};

constexpr Mode mode_of(AccessKind kind) {
  if (kind == AccessKind::read || kind == AccessKind::volatile_read) return Mode::read;
  if (kind == AccessKind::write || kind == AccessKind::volatile_write) return Mode::write;
  return Mode::atomic;
}

/// Which threads an atomic or a fence is meant for.
enum class Scope { block, device };

enum class WarpFunction { sync, shuffle, vote, active_mask };

/// One load, store or atomic in the compiled code.
struct Instruction {
  AccessKind kind = AccessKind::read;
  Frames frames;
  std::uint32_t number = 0;       ///< Counts from 0 in each launch, in the order of first use.
  bool result_is_unused = false;  ///< Of an atomic. It is known once the atomic has run.
};

struct Region;

/// It is told just before it happens, and lies wholly within its region.
struct KernelAccess {
  AccessKind kind;
  Region& region;
  std::size_t offset;
  std::size_t bytes;
  const Instruction& instruction;
  Scope scope = Scope::device;
};

/// Plain reads, or plain writes, of one instruction that are told together after they happened.
/// Both their offsets and their stamps go in even steps. Batcher says when that is allowed.
struct AccessBatch {
  std::size_t offset;
  std::ptrdiff_t step;
  Stamp stamp;
  Stamp stamp_step;
  std::size_t count;
  std::uint32_t bytes;
  AccessKind kind;

  std::size_t offset_of(std::size_t i) const { return offset + i * step; }
  Stamp stamp_of(std::size_t i) const { return stamp + i * stamp_step; }
  /// The offset after its highest byte.
  std::size_t end() const { return (step < 0 ? offset : offset_of(count - 1)) + bytes; }
};

/// A call of a barrier or of a warp function.
struct CallSite {
  Address instruction = 0;
  int place = 0;  ///< The same for all copies that a compiler makes of one call. 0 is unknown.
};

using Dimensions = std::array<std::uint64_t, 3>;

struct LaunchShape {
  Dimensions grid{1, 1, 1};
  Dimensions block{1, 1, 1};
};

/// "5" or "(5, 2)": the coordinates of the thread or block with this linear index.
std::string coordinates(std::uint64_t index, const Dimensions& size);

/// Takes a fault, and the places in the code that become its sites.
using Reporter = std::function<void(Fault, const std::vector<Frames>&)>;

/// An observer derives from this and hides the functions for the events that it wants. They are not
/// virtual, because a launch can have billions of events.
struct Observer {
  void launch_begins(const LaunchShape&) {}
  void block_begins(std::uint64_t /*block*/) {}
  /// The events that follow are this thread's, until the next such event.
  void thread_runs(int /*thread*/) {}
  /// Comes before the first access of the instruction in the launch.
  void instruction_appears(const Instruction&) {}
  void access(const KernelAccess&) {}
  void fence(Scope) {}
  void barrier_reached(int /*thread*/, CallSite) {}
  /// Every thread of the block has come to a barrier or has returned.
  void barrier_released() {}
  void warp_function_reached(int /*thread*/, unsigned /*mask*/, CallSite) {}
  /// The lanes have all come to the function or have returned.
  void warp_function_released(int /*warp*/, unsigned /*lanes*/, WarpFunction) {}
  /// The mask of `thread` names `absent`, which waits somewhere else.
  void warp_function_stuck(int /*thread*/, unsigned /*mask*/, CallSite, int /*absent*/, CallSite) {}
  void block_ends() {}
  /// Also comes when the launch is cut short.
  void launch_ends(const Reporter&) {}
};

}  // namespace course::sim
