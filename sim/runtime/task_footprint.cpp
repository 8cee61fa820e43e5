#include "sim/runtime/task_footprint.h"

#include <algorithm>
#include <bit>

#include "models/simt/stretch.h"

namespace aicsim::sim {
namespace {

using models::EventKind;

constexpr uint64_t kWordBits = 64;

Touch::Use UseOf(const models::Event& event, const isa::Access& access) {
  if (event.kind == EventKind::kCacheWriteBack) return Touch::Use::kWriteBack;
  if (access.kind == isa::AccessKind::kAtomic) return Touch::Use::kAtomic;
  return access.writes() ? Touch::Use::kWrite : Touch::Use::kRead;
}

bool IsSolid(const isa::Bursts& bursts) { return bursts.count == 1 && bursts.outer_count == 1; }

// Makes `into` cover both, if one Touch can.
bool Absorb(Touch& into, const Touch& next) {
  if (into.site != next.site || into.use != next.use) return false;
  if (!IsSolid(into.bursts) || !IsSolid(next.bursts))
    return into.address == next.address && into.shape() == next.shape();
  if (next.address < into.address || next.address > into.hull().end) return false;
  into.bursts.length = std::max(into.bursts.length, next.hull().end - into.address);
  return true;
}

}  // namespace

void FootprintRecorder::OnEvent(const models::Event& event) {
  // The loads themselves say which bytes of a filled line matter.
  if (event.description == nullptr || event.kind == EventKind::kCacheFill) return;
  for (const isa::Access& access : event.description->accesses) {
    if (access.at.memory != isa::Memory::kGm || !access.exact) continue;
    const isa::Bursts& bursts = access.bursts;
    const bool is_gapless = bursts.outer_count == 1 && bursts.stride <= bursts.length;
    Add({access.begin(), is_gapless ? isa::Bursts{bursts.span()} : bursts, UseOf(event, access),
         event.site},
        event.core);
  }
}

void FootprintRecorder::OnThreads(const models::Event& event, const models::Stretch& stretch) {
  for (const models::SiteFootprint& footprint : stretch.footprints) {
    PagedTable<uint64_t>* words = nullptr;
    ForEachAccess(footprint, *stretch.gm, scratch_, [&](const isa::Access& access) {
      if (access.at.memory != isa::Memory::kGm) return;
      const Touch touch{access.begin(), access.bursts, UseOf(event, access), footprint.where};
      const uint64_t bit = touch.address % kWordBits;
      if (!IsSolid(touch.bursts) || bit + touch.bursts.length > kWordBits)
        return Add(touch, event.core);
      if (words == nullptr) words = &scattered_[{touch.site, touch.use}];
      (*words)[touch.address / kWordBits] |= UINT64_MAX >> (kWordBits - touch.bursts.length) << bit;
    });
  }
}

Footprint FootprintRecorder::Take() {
  for (auto& [key, words] : scattered_) {
    words.ForEach([&](uint64_t index, uint64_t word) {
      while (word != 0) {
        const int first = std::countr_zero(word);
        const auto length = static_cast<uint64_t>(std::countr_one(word >> first));
        const Touch touch{index * kWordBits + first, {length}, key.second, key.first};
        if (touches_.empty() || !Absorb(touches_.back(), touch)) touches_.push_back(touch);
        word &= word + (uint64_t{1} << first);
      }
    });
  }
  return std::move(touches_);
}

void FootprintRecorder::Add(const Touch& touch, models::CoreId core) {
  uint32_t& latest = latest_[(touch.site * 83 + core) % latest_.size()];
  if (latest < touches_.size() && Absorb(touches_[latest], touch)) return;
  if (touches_.size() >= next_compaction_) Compact();
  latest = static_cast<uint32_t>(touches_.size());
  touches_.push_back(touch);
}

void FootprintRecorder::Compact() {
  std::ranges::sort(touches_, {}, [](const Touch& touch) {
    return std::tuple_cat(std::tie(touch.site, touch.use, touch.address), touch.shape());
  });
  size_t last = 0;
  for (const Touch& touch : touches_) {
    if (!Absorb(touches_[last], touch)) touches_[++last] = touch;
  }
  touches_.resize(last + 1);
  next_compaction_ = std::max(next_compaction_, 2 * touches_.size());
}

}  // namespace aicsim::sim
