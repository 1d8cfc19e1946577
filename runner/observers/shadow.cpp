#include "observers/shadow.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace course::sim {

Shadow::~Shadow() {
  for (const std::size_t slot : used_slots_) {
    if (slots_[slot] != &packed_page) pages_->free_.push_back(slots_[slot]);
  }
}

void Shadow::prepare(ShadowPages& pages, Plane plane, std::size_t offset, std::size_t bytes) {
  constexpr std::size_t widest_cell = 16;
  pages_ = &pages;
  const std::size_t fitting = std::size_t{1} << std::countr_zero(offset | bytes | widest_cell);
  if (cell_bytes_ == 0 || fitting < cell_bytes_) narrow_to(fitting);
  used_planes_ |= bit_of(plane);
  const bool is_plain = (used_planes_ & ~bit_of(Plane::read) & ~bit_of(Plane::write)) == 0;
  plain_cell_bytes_ = is_plain ? cell_bytes_ : 0;
}

void Shadow::narrow_to(std::size_t cell_bytes) {
  const std::size_t parts = std::exchange(cell_bytes_, cell_bytes) / cell_bytes;
  const std::size_t slot_count = (bytes_ / cell_bytes / cells_per_page + 1) * plane_count;
  const auto old_slots = std::exchange(slots_, zeroed_array<ShadowPage*>(slot_count));
  const auto old_packed = std::exchange(packed_, {});
  for (const std::size_t slot : std::exchange(used_slots_, {})) {
    ShadowPage old{};
    if (old_slots[slot] == &packed_page) {
      unpack(old_packed.at(slot).runs, old);
    } else {
      old = *old_slots[slot];
      pages_->free_.push_back(old_slots[slot]);
    }
    const std::size_t first_cell = slot / plane_count * cells_per_page * parts;
    for (std::size_t i = 0; i < cells_per_page * parts; ++i) {
      if (old[i / parts].latest != 0)
        at(static_cast<Plane>(slot % plane_count), first_cell + i) = old[i / parts];
    }
    pages_->pack_old_pages();
  }
}

ShadowPage& Shadow::open(std::size_t slot) {
  constexpr int most_packings = 8;
  ShadowPage& page = pages_->take();
  if (slots_[slot] == nullptr) {
    page.fill({});
    used_slots_.push_back(slot);
    pages_->new_loans_.push_back({this, slot, cell_bytes_});
  } else {
    Packed& packed = packed_.at(slot);
    unpack(std::exchange(packed.runs, {}), page);
    if (packed.times < most_packings) pages_->repeated_loans_.push_back({this, slot, cell_bytes_});
  }
  slots_[slot] = &page;
  return page;
}

void Shadow::pack(std::size_t slot) {
  constexpr std::size_t most_runs = 32;
  const ShadowPage& page = *slots_[slot];
  const auto step_to = [&](std::size_t i) {
    return History{page[i].latest - page[i - 1].latest, page[i].earlier - page[i - 1].earlier};
  };
  std::vector<Run> runs;
  for (std::size_t first = 0; first < cells_per_page; first += runs.back().count) {
    if (runs.size() == most_runs) return;
    std::size_t end = first + 1;
    const History step = end < cells_per_page ? step_to(end) : History{};
    while (end < cells_per_page && step_to(end) == step) ++end;
    runs.push_back({page[first], step, end - first});
  }
  Packed& packed = packed_[slot];
  packed = {std::move(runs), packed.times + 1};
  pages_->free_.push_back(std::exchange(slots_[slot], &packed_page));
}

void Shadow::unpack(const std::vector<Run>& runs, ShadowPage& page) {
  History* cell = page.data();
  for (const Run& run : runs) {
    for (std::size_t i = 0; i < run.count; ++i)
      *cell++ = {run.first.latest + i * run.step.latest, run.first.earlier + i * run.step.earlier};
  }
}

ShadowPage& ShadowPages::take() {
  if (free_.empty()) return all_.emplace_back();
  ShadowPage& page = *free_.back();
  free_.pop_back();
  return page;
}

void ShadowPages::pack_old_pages() {
  const auto keep_at_most = [](std::size_t count, std::deque<Loan>& loans) {
    for (; loans.size() > count; loans.pop_front()) {
      const Loan& loan = loans.front();
      if (loan.cell_bytes == loan.shadow->cell_bytes_) loan.shadow->pack(loan.slot);
    }
  };
  // The first few fit a core's cache.
  keep_at_most(64, new_loans_);
  keep_at_most(16384, repeated_loans_);
}

void ShadowPages::forget_shadows() {
  new_loans_.clear();
  repeated_loans_.clear();
}

}  // namespace course::sim
