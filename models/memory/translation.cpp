#include "models/memory/translation.h"

#include <algorithm>

namespace aicsim::models {

Translation::Translation(const Platform& platform, const GlobalMemory& gm, Start start)
    : platform_(platform), gm_(gm), start_(start), tlbs_(platform.cube_cores * kCoresPerGroup) {}

Cycles Translation::Ready(CoreId core, std::span<const isa::Access> accesses, Cycles now) {
  Tlb& tlb = tlbs_[core];
  Cycles ready = now;
  for (const isa::Access& access : accesses) {
    if (access.at.memory != isa::Memory::kGm) continue;
    if (const Entry* entry = Find(tlb, access.at.address)) {
      ready = std::max(ready, entry->ready);
    } else if (const Allocation* allocation = gm_.Find(access.at.address)) {
      const isa::ByteRange with_gap{allocation->range.begin,
                                    allocation->range.end + GlobalMemory::kGapBytes};
      ready = std::max(ready, Walk(tlb, with_gap, now));
    }
  }
  return ready;
}

Cycles Translation::Ready(CoreId core, isa::ByteRange mapping, Cycles now) {
  const Entry* entry = Find(tlbs_[core], mapping.begin);
  return entry ? std::max(now, entry->ready) : Walk(tlbs_[core], mapping, now);
}

Translation::Entry* Translation::Find(Tlb& tlb, uint64_t address) {
  const auto entry = std::ranges::find_if(tlb, [&](const Entry& held) {
    return held.mapping.begin <= address && address < held.mapping.end;
  });
  if (entry == tlb.end()) return nullptr;
  std::rotate(tlb.begin(), entry, entry + 1);
  return &tlb.front();
}

Cycles Translation::Walk(Tlb& tlb, isa::ByteRange mapping, Cycles now) {
  const TlbTiming& timing = platform_.tlb;
  Cycles ready = now;
  if (start_ != Start::kWarm) {
    const Cycles begun = std::max(now, walker_free_);
    walker_free_ = begun + platform_.FromNanoseconds(timing.walker_ns);
    ready = begun + platform_.FromNanoseconds(timing.walk_ns);
  }
  if (std::ssize(tlb) == timing.entries) tlb.pop_back();
  tlb.insert(tlb.begin(), {mapping, ready});
  return ready;
}

void Translation::RestartTime() {
  walker_free_ = 0;
  for (Tlb& tlb : tlbs_) {
    for (Entry& entry : tlb) entry.ready = 0;
  }
}

void Translation::Unmap(isa::ByteRange range) {
  for (Tlb& tlb : tlbs_) {
    std::erase_if(tlb, [&](const Entry& entry) {
      return entry.mapping.begin < range.end && range.begin < entry.mapping.end;
    });
  }
}

}  // namespace aicsim::models
