// What the threads of a block have done between two barriers. Timing and checking see only this.
#pragma once

#include <bit>
#include <vector>

#include "isa/footprint.h"
#include "models/diagnosis/source_sites.h"
#include "models/memory/global_memory.h"
#include "models/simt/instrumentation.h"

namespace aicsim::models {

template <class Visit>
void ForEachLane(uint32_t lanes, Visit&& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<uint32_t>(std::countr_zero(lanes)));
}

// What a call that orders threads logs in place of an address.
struct ThreadSignal {
  static constexpr uint64_t kFence = 1;
  static constexpr uint64_t kBlockFence = 2;

  static constexpr uint64_t Tile(uint32_t size, uint32_t meeting) {
    return uint64_t{meeting} << 32 | size;
  }
  static constexpr uint32_t TileSize(uint64_t signal) { return static_cast<uint32_t>(signal); }
};

// One instruction of one warp. Addresses are device pointers, those of UB in its window.
struct WarpAccess {
  static constexpr uint32_t kEven = UINT32_MAX;

  const AicsimThreadSite* site = nullptr;
  uint64_t address = 0;  // Of lane 0, if the lanes step evenly.
  uint64_t stride = 0;
  uint32_t listed = kEven;  // Else where the stretch lists an address for each lane.
  uint32_t lanes = 0;
  uint32_t changed = 0;  // The lanes that stored other bytes than were there.
  uint32_t sweep = 0;    // In one sweep, each lane made its accesses before the next lane began.
  uint32_t epoch = 0;    // How often lanes of this warp had met before.
  uint32_t warp = 0;

  bool is_signal() const { return site->use == isa::simt::Use::kNone; }
};

// All the bytes that one site has touched.
struct SiteFootprint {
  const AicsimThreadSite* site = nullptr;
  SiteId where = kUnknownSite;
  std::vector<isa::ByteRange> ranges;  // In order, and apart.
  bool repeats = false;                // Of a write: it has touched some byte twice.
};

struct Stretch {
  const GlobalMemory* gm = nullptr;
  // No read comes before its own thread's earlier write. Around signals and flags, each thread's
  // are in its own order.
  std::vector<WarpAccess> accesses;
  std::vector<uint64_t> addresses;
  std::vector<SiteFootprint> footprints;  // By the site's number less one. Many are empty.
  uint32_t threads = 0;
  bool has_signals = false;
  bool ends_at_barrier = false;  // Or at the end of all threads.
  bool has_spun = false;

  uint64_t AddressOf(const WarpAccess& access, uint32_t lane) const {
    return access.listed == WarpAccess::kEven ? access.address + lane * access.stride
                                              : addresses[access.listed + lane];
  }
  isa::Access AccessOf(const WarpAccess& access, uint32_t lane) const;
  // Its bytes, if they have no gaps. Else nothing.
  static isa::ByteRange SolidRange(const WarpAccess& access);
};

// Appends few accesses that cover just these ranges, or with a `unit` the whole units around them.
void AppendAccesses(const SiteFootprint& footprint, const GlobalMemory& gm, uint64_t unit,
                    std::vector<isa::Access>& accesses);

// Calls visit(access) for the same. A few bursts in GM are evenly spaced by chance, and come
// singly.
template <class Visit>
void ForEachAccess(const SiteFootprint& footprint, const GlobalMemory& gm,
                   std::vector<isa::Access>& scratch, Visit&& visit) {
  constexpr uint32_t kLeastPattern = 8;
  scratch.clear();
  AppendAccesses(footprint, gm, 1, scratch);
  for (isa::Access& access : scratch) {
    const isa::Bursts bursts = access.bursts;
    if (bursts.count >= kLeastPattern || access.at.memory != isa::Memory::kGm) {
      visit(access);
      continue;
    }
    access.bursts = {bursts.length};
    for (uint32_t i = 0; i < bursts.count; ++i, access.at.address += bursts.stride) visit(access);
  }
}

// Puts ranges in order, and joins those that meet.
void Normalise(std::vector<isa::ByteRange>& ranges);

}  // namespace aicsim::models
