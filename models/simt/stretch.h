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

// One instruction of one warp. Addresses are device pointers, those of UB in its window.
struct WarpAccess {
  static constexpr uint32_t kEven = UINT32_MAX;

  const AicsimThreadSite* site = nullptr;
  uint64_t address = 0;  // Of lane 0, if the lanes step evenly.
  uint64_t stride = 0;
  uint32_t listed = kEven;  // Else where the stretch lists an address for each lane.
  uint32_t lanes = 0;
  uint32_t changed = 0;  // The lanes that stored other bytes than were there.
  uint32_t turn = 0;     // The lanes of one turn ran in ascending order.
  uint32_t epoch = 0;    // How often lanes of this warp had met before.
  uint32_t warp = 0;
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
  std::vector<WarpAccess> accesses;  // No read comes before its own thread's earlier write.
  std::vector<uint64_t> addresses;
  std::vector<SiteFootprint> footprints;  // By the site's number less one. Many are empty.
  uint64_t fenced_warps = 0;
  uint64_t tiled_warps = 0;  // They have met others of a tile.
  bool has_fenced = false;   // For other blocks, in this stretch or before.
  bool has_spun = false;

  uint64_t AddressOf(const WarpAccess& access, uint32_t lane) const {
    return access.listed == WarpAccess::kEven ? access.address + lane * access.stride
                                              : addresses[access.listed + lane];
  }
  // Its bytes, if they have no gaps. Else nothing.
  static isa::ByteRange SolidRange(const WarpAccess& access);
};

// Appends few accesses that cover just these ranges, or with a `unit` the whole units around them.
void AppendAccesses(const SiteFootprint& footprint, const GlobalMemory& gm, uint64_t unit,
                    std::vector<isa::Access>& accesses);

// Puts ranges in order, and joins those that meet.
void Normalise(std::vector<isa::ByteRange>& ranges);

}  // namespace aicsim::models
