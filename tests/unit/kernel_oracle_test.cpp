// Holds the detectors for one kernel against a slow, plain statement of their rules. Every event of
// a random kernel carries the set of all accesses that come before it, and every pair of accesses
// is compared byte by byte.
#include <doctest/doctest.h>

#include <algorithm>
#include <bitset>
#include <deque>
#include <numeric>
#include <random>
#include <set>

#include "observers/observers.h"

namespace course::sim {
namespace {

constexpr size_t most_accesses = 512;
constexpr size_t region_bytes = 64;
constexpr int threads = 2 * warp_lanes;
constexpr std::array active_threads{0, 1, 2, 3, 32, 33};

using AccessSet = std::bitset<most_accesses>;

struct PastAccess {
  const Instruction* instruction;
  size_t region;
  size_t offset;
  size_t bytes;
  std::uint64_t block;
  int thread;
  Scope scope;
  AccessSet before;
};

/// What a thread knows to have happened, and which of that its fences have made visible.
struct Knowledge {
  AccessSet all;
  AccessSet in_block;
  AccessSet on_device;

  void join(const Knowledge& other) {
    all |= other.all;
    in_block |= other.in_block;
    on_device |= other.on_device;
  }
};

/// Region 0 is global memory, and region 1 is shared. Each write stores a value of its own.
class RandomKernel {
 public:
  /// Without `has_fine_order`, only barriers and whole warps synchronize.
  RandomKernel(unsigned seed, bool has_fine_order)
      : random_(seed), has_fine_order_(has_fine_order) {
    for (size_t i = 0; i < memory_.size(); ++i) {
      const Address begin = address_of(memory_[i].data());
      regions_.emplace_back(Extent{begin, begin + region_bytes}, 0, i == 0 ? nullptr : &shared_,
                            nullptr);
    }
    const std::uint64_t blocks = 1 + pick(3);
    tell([&](auto& to) { to.launch_begins({{blocks, 1, 1}, {threads, 1, 1}}); });
    for (block_ = 0; block_ < blocks; ++block_) {
      tell([&](auto& to) { to.block_begins(block_); });
      knowledge_ = {};
      flag_in_block_.reset();
      for (size_t steps = pick(10); steps > 0; --steps) step();
      tell([](auto& to) { to.block_ends(); });
    }
    tell([](auto& to) { to.launch_ends([](const Fault&, const std::vector<Frames>&) {}); });
  }

  std::vector<Race> found() const { return observers_->races.races(); }

  bool has_race() const {
    return any_pair([](const PastAccess&, const PastAccess&) { return true; });
  }

  bool has_race(const Race& race) const {
    const auto is = [&](const PastAccess& past, const RacingAccess& told) {
      return past.instruction == told.instruction && past.block == told.block &&
             past.thread == told.thread && &regions_[past.region] == race.region &&
             race.offset - past.offset < past.bytes;
    };
    return any_pair([&](const PastAccess& a, const PastAccess& b) {
      return is(a, race.earlier) && is(b, race.later);
    });
  }

 private:
  size_t pick(size_t count) { return random_() % count; }

  template <class Event>
  static void tell(const Event& event) {
    observers_->tell(event);
  }

  template <class Matches>
  bool any_pair(const Matches& matches) const {
    for (size_t later = 0; later < past_.size(); ++later) {
      for (size_t earlier = 0; earlier < later; ++earlier) {
        const PastAccess& a = past_[earlier];
        const PastAccess& b = past_[later];
        if (conflict(a, b) && !b.before[earlier] && matches(a, b)) return true;
      }
    }
    return false;
  }

  static bool conflict(const PastAccess& a, const PastAccess& b) {
    const Mode first = mode_of(a.instruction->kind);
    const Mode second = mode_of(b.instruction->kind);
    if (a.region != b.region || (a.region == 1 && a.block != b.block)) return false;
    if (a.offset + a.bytes <= b.offset || b.offset + b.bytes <= a.offset) return false;
    if (first == Mode::atomic && second == Mode::atomic)
      return a.block != b.block && (a.scope == Scope::block || b.scope == Scope::block);
    return first != Mode::read || second != Mode::read;
  }

  void step() {
    const size_t choice = pick(has_fine_order_ ? 10 : 6);
    if (choice < 3) return run_statement();
    if (choice < 5) {
      tell([](auto& to) { to.barrier_released(); });
      return synchronize(0, threads, ~0U);
    }
    if (choice < 7) {
      const int warp = static_cast<int>(pick(2));
      const unsigned lanes = choice == 5 ? ~0U : 1 + pick(15);
      tell([&](auto& to) { to.warp_function_released(warp, lanes, WarpFunction::sync); });
      return synchronize(warp * warp_lanes, warp_lanes, lanes);
    }
    run_thread(active_threads[pick(active_threads.size())]);
    if (pick(4) > 0) fence();
    use_flag();
  }

  void synchronize(int first, int count, unsigned lanes) {
    Knowledge joined;
    const auto takes_part = [&](int i) { return (lanes >> i % warp_lanes & 1) != 0; };
    for (int i = 0; i < count; ++i) {
      if (takes_part(i)) joined.join(knowledge_[first + i]);
    }
    for (int i = 0; i < count; ++i) {
      if (takes_part(i)) knowledge_[first + i] = joined;
    }
  }

  void run_thread(int thread) {
    thread_ = thread;
    tell([&](auto& to) { to.thread_runs(thread); });
  }

  void fence() {
    const Scope scope = pick(3) == 0 ? Scope::block : Scope::device;
    tell([&](auto& to) { to.fence(scope); });
    Knowledge& own = knowledge_[thread_];
    own.in_block = own.all;
    if (scope == Scope::device) own.on_device = own.all;
  }

  /// An atomic on a word that nothing else uses.
  void use_flag() {
    Channel& channel = new_channel(0, AccessKind::atomic_update);
    observers_->access(channel, AccessKind::atomic_update, channel.begin + region_bytes - 4, 4,
                       false);
    Knowledge& own = knowledge_[thread_];
    own.join({flag_in_block_ | flag_on_device_, flag_in_block_ | flag_on_device_, flag_on_device_});
    flag_in_block_ |= own.in_block;
    flag_on_device_ |= own.on_device;
  }

  Channel& new_channel(size_t region, AccessKind kind) {
    Instruction& instruction = instructions_.emplace_back(
        Instruction{kind, {}, static_cast<std::uint32_t>(instructions_.size()), true});
    tell([&](auto& to) { to.instruction_appears(instruction); });
    return channels_.emplace_back(Channel{.begin = regions_[region].extent.begin,
                                          .bytes = region_bytes,
                                          .region = &regions_[region],
                                          .instruction = &instruction});
  }

  /// Some threads each run one or two instructions a few times, at offsets that depend on the
  /// thread.
  void run_statement() {
    struct Pattern {
      Channel* channel;
      size_t bytes, first, by_thread, by_round;
      Scope scope;
    };
    constexpr std::array kinds{AccessKind::read,  AccessKind::read,  AccessKind::read,
                               AccessKind::write, AccessKind::write, AccessKind::atomic_update};
    std::vector<Pattern> patterns(1 + pick(2));
    for (Pattern& pattern : patterns) {
      pattern = {&new_channel(pick(2), kinds[pick(kinds.size())]),
                 pick(3) == 0 ? size_t{1} << pick(4) : 4,
                 pick(12),
                 pick(3),
                 pick(3) - 1,
                 pick(4) == 0 ? Scope::block : Scope::device};
    }
    const size_t first = pick(active_threads.size());
    const size_t rounds = pick(3) == 0 ? 3 : 1;
    for (size_t i = first; i < active_threads.size() && (i == first || pick(3) > 0); ++i) {
      run_thread(active_threads[i]);
      for (size_t round = 0; round < rounds; ++round) {
        for (const Pattern& p : patterns) {
          const size_t element = p.first + i * p.by_thread + round * p.by_round + 2;
          access(*p.channel, element * p.bytes % (region_bytes - 8), p.bytes, p.scope);
        }
      }
    }
  }

  void access(Channel& channel, size_t offset, size_t bytes, Scope scope) {
    if (past_.size() == most_accesses) return;
    const AccessKind kind = channel.instruction->kind;
    const Address address = channel.begin + offset;
    const size_t region = channel.region == &regions_[0] ? 0 : 1;
    if (!channel.extend(address, observers_->races.order().now()))
      observers_->access(channel, kind, address, bytes, true, scope);
    for (size_t i = 0; kind != AccessKind::read && i < bytes; ++i) ++memory_[region][offset + i];
    past_.push_back({channel.instruction, region, offset, bytes, block_, thread_, scope,
                     knowledge_[thread_].all});
    knowledge_[thread_].all.set(past_.size() - 1);
    if (mode_of(kind) == Mode::atomic) hand_over_at(region, offset, scope);
  }

  /// Any atomic may be a flag.
  void hand_over_at(size_t region, size_t offset, Scope scope) {
    auto& [block, in_block, on_device] = other_flags_[{region, offset}];
    if (std::exchange(block, block_) != block_) in_block.reset();
    const bool reaches_device = scope == Scope::device && region == 0;
    const AccessSet from_device = reaches_device ? on_device : AccessSet();
    Knowledge& own = knowledge_[thread_];
    own.join({in_block | from_device, in_block | from_device, from_device});
    in_block |= own.in_block;
    if (reaches_device) on_device |= own.on_device;
  }

  static inline const std::unique_ptr<Observers> observers_ = std::make_unique<Observers>();
  std::mt19937 random_;
  bool has_fine_order_;
  const SharedVariable shared_{"tile", 1, {region_bytes}};
  std::array<std::array<unsigned char, region_bytes>, 2> memory_{};
  std::deque<Region> regions_;
  std::deque<Instruction> instructions_;
  std::deque<Channel> channels_;
  std::uint64_t block_ = 0;
  int thread_ = 0;
  std::vector<PastAccess> past_;
  std::array<Knowledge, threads> knowledge_;
  AccessSet flag_in_block_;
  AccessSet flag_on_device_;
  std::map<std::pair<size_t, size_t>, std::tuple<std::uint64_t, AccessSet, AccessSet>> other_flags_;
};

}  // namespace

TEST_CASE("the kernel race detector agrees with its oracle") {
  constexpr unsigned kernels = 4000;
  for (const bool has_fine_order : {false, true}) {
    unsigned racy = 0;
    unsigned missed = 0;
    for (unsigned seed = 0; seed < kernels; ++seed) {
      const RandomKernel kernel(seed, has_fine_order);
      INFO("seed ", seed, ", fine order ", has_fine_order);
      for (const Race& race : kernel.found()) REQUIRE(kernel.has_race(race));
      const bool is_missed = kernel.has_race() && kernel.found().empty();
      REQUIRE((has_fine_order || !is_missed));
      racy += kernel.has_race() ? 1 : 0;
      missed += is_missed ? 1 : 0;
    }

    CHECK(racy > kernels / 4);
    CHECK(racy < kernels * 3 / 4);
    // A cell remembers two readers. A partial mask or a fence can order those two and not a third.
    CHECK(missed <= racy / 200);
  }
}

TEST_CASE("a vector clock agrees with a map") {
  std::mt19937 random(1);
  std::array<VectorClock, 4> clocks;
  std::array<std::map<std::uint64_t, Stamp>, 4> maps;
  const auto any_key = [&] { return std::uint64_t{random() % 24} << random() % 3 * 20; };
  for (Stamp time = 1; time < 3000; ++time) {
    const size_t to = random() % 4;
    const size_t from = random() % 4;
    const std::uint64_t key = any_key();
    const Stamp some_time = random() % time;
    clocks[to].raise(key, some_time);
    maps[to][key] = std::max(maps[to][key], some_time);
    if (random() % 8 == 0) {
      clocks[to].join(clocks[from]);
      for (const auto& [other, its] : maps[from]) maps[to][other] = std::max(maps[to][other], its);
    }
    const std::uint64_t asked = any_key();
    REQUIRE(clocks[to].time_of(asked) == maps[to][asked]);
  }
}

TEST_CASE("a shadow keeps its cells through packing and narrowing, in little memory") {
  constexpr size_t cells = 1000 * cells_per_page;
  const auto history_of = [](size_t cell) {
    return History{5 + cell * 3, cell % 100 == 0 ? cell : 0};
  };
  ShadowPages pages;
  Shadow shadow(cells * 4);
  shadow.prepare(pages, Plane::write, 0, 4);
  for (size_t cell = 0; cell < cells; ++cell) {
    shadow.at(Plane::write, cell) = history_of(cell);
    if (cell % cells_per_page == cells_per_page - 1) pages.pack_old_pages();
  }
  CHECK(pages.bytes_in_use() < 100 * sizeof(ShadowPage));
  shadow.prepare(pages, Plane::read, 2, 2);
  for (size_t cell = 0; cell < 2 * cells; cell += 7) {
    REQUIRE(shadow.find(Plane::write, cell) == history_of(cell / 2));
    REQUIRE(shadow.find(Plane::read, cell) == History{});
  }
}

TEST_CASE("written bytes agree with a plain array") {
  constexpr size_t size = 70;
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::array sets{WrittenBytes(size, 0), WrittenBytes(size, 0)};
    std::array<std::array<bool, size>, 2> plain{};
    for (int step = 0; step < 12; ++step) {
      const size_t to = random() % 2;
      const size_t bytes = 1 + random() % (step % 2 == 0 ? 8 : size);
      const size_t offset = random() % (size - bytes + 1) / (1 + seed % 8) * (1 + seed % 8);
      const size_t source = random() % (size - bytes + 1) / 8 * 8;
      if (random() % 3 == 0) {
        sets[to].copy(offset, sets[1 - to], source, bytes);
        std::copy_n(&plain[1 - to][source], bytes, &plain[to][offset]);
      } else {
        sets[to].add(offset, bytes);
        std::fill_n(&plain[to][offset], bytes, true);
      }
      INFO("seed ", seed);
      REQUIRE(sets[to].is_complete() == (std::ranges::count(plain[to], true) == size));
      for (size_t i = 0; i + 1 < size; ++i)
        REQUIRE(sets[to].has_any(i, 2) == (plain[to][i] || plain[to][i + 1]));
    }
  }
}

}  // namespace course::sim
