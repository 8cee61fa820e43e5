#include "sim/checker/overwrite.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "isa/memories.h"

namespace aicsim::sim {
namespace {

const std::byte* InGm(uint64_t address) { return isa::Memories().At({.address = address}); }

}  // namespace

void Overwrite::Remember(std::span<const isa::Access> accesses) {
  bursts_.clear();
  old_bytes_.clear();
  for (const isa::Access& access : accesses) {
    if (access.at.memory != isa::Memory::kGm || !access.writes()) continue;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      bursts_.push_back({address, address + length});
      old_bytes_.insert(old_bytes_.end(), InGm(address), InGm(address + length));
    });
  }
}

void Overwrite::Compare(std::span<const isa::ByteRange> ignored) {
  changed_.clear();
  const std::byte* old = old_bytes_.data();
  for (const isa::ByteRange burst : bursts_) {
    const std::byte* now = InGm(burst.begin);
    for (uint64_t at = burst.begin; at < burst.end; ++at) {
      const auto holds = [at](isa::ByteRange range) { return range.begin <= at && at < range.end; };
      if (*old++ == *now++ || std::ranges::any_of(ignored, holds)) continue;
      if (changed_.empty() || changed_.back().end != at) changed_.push_back({at, at});
      ++changed_.back().end;
    }
  }
}

bool Overwrite::ChangesNothing() const {
  const std::byte* old = old_bytes_.data();
  return std::ranges::all_of(bursts_, [&](isa::ByteRange burst) {
    const uint64_t length = burst.end - burst.begin;
    return std::memcmp(std::exchange(old, old + length), InGm(burst.begin), length) == 0;
  });
}

bool Overwrite::Changes(const Conflict& conflict) const {
  return std::ranges::any_of(changed_, [&](isa::ByteRange range) {
    return !SharedBytes(range.begin, {range.end - range.begin}, conflict.address, conflict.bursts)
                .empty();
  });
}

}  // namespace aicsim::sim
