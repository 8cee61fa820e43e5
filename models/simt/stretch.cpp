#include "models/simt/stretch.h"

#include <algorithm>

namespace aicsim::models {
namespace {

isa::AccessKind KindOf(isa::simt::Use use) {
  if (!Writes(use)) return isa::AccessKind::kRead;
  return IsAtomic(use) ? isa::AccessKind::kAtomic : isa::AccessKind::kWrite;
}

// Makes `range` a further burst of `access`, if it continues its pattern.
bool Extend(isa::Access& access, isa::ByteRange range) {
  isa::Bursts& bursts = access.bursts;
  if (range.end - range.begin != bursts.length) return false;
  if (bursts.count == 1) bursts.stride = range.begin - access.begin();
  if (range.begin != access.begin() + bursts.count * bursts.stride) return false;
  ++bursts.count;
  return true;
}

}  // namespace

isa::Access Stretch::AccessOf(const WarpAccess& access, uint32_t lane) const {
  return {.at = isa::OperandAt(AddressOf(access, lane)),
          .bursts = {access.site->bytes},
          .kind = KindOf(access.site->use),
          .name = "a value"};
}

isa::ByteRange Stretch::SolidRange(const WarpAccess& access) {
  if (access.listed != WarpAccess::kEven) return {};
  const int first = std::countr_zero(access.lanes);
  const uint64_t run = access.lanes >> first;
  const uint64_t begin = access.address + first * access.stride;
  if (access.stride == 0) return {begin, begin + access.site->bytes};
  if (access.stride != access.site->bytes || (run & (run + 1)) != 0) return {};
  return {begin, begin + std::bit_width(run) * access.stride};
}

void AppendAccesses(const SiteFootprint& footprint, const GlobalMemory& gm, uint64_t unit,
                    std::vector<isa::Access>& accesses) {
  uint64_t memory_end = 0;  // Of the latest access's allocation.
  const auto append = [&](isa::ByteRange range) {
    const isa::Operand at = isa::OperandAt(range.begin);
    const bool is_near = range.begin < memory_end;
    if (is_near && Extend(accesses.back(), {at.address, at.address + range.end - range.begin}))
      return;
    if (!is_near) {
      memory_end = at.memory == isa::Memory::kGm ? gm.Find(range.begin)->range.end : isa::kGmBase;
    }
    accesses.push_back({.at = at,
                        .bursts = {range.end - range.begin},
                        .kind = KindOf(footprint.site->use),
                        .name = "a value"});
  };
  isa::ByteRange open;
  for (const isa::ByteRange& exact : footprint.ranges) {
    const isa::ByteRange range{exact.begin & -unit, (exact.end + unit - 1) & -unit};
    if (range.begin <= open.end) {
      open.end = range.end;
      continue;
    }
    if (!open.empty()) append(open);
    open = range;
  }
  if (!open.empty()) append(open);
}

void Normalise(std::vector<isa::ByteRange>& ranges) {
  if (ranges.size() < 2) return;
  if (!std::ranges::is_sorted(ranges, {}, &isa::ByteRange::begin))
    std::ranges::sort(ranges, {}, &isa::ByteRange::begin);
  size_t last = 0;
  for (const isa::ByteRange range : ranges) {
    if (range.begin <= ranges[last].end) {
      ranges[last].end = std::max(ranges[last].end, range.end);
    } else {
      ranges[++last] = range;
    }
  }
  ranges.resize(last + 1);
}

}  // namespace aicsim::models
