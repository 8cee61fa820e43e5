// Each core's TLB, and the table walker that all cores share.
// An entry covers an allocation. After the first walk, the tables of its other pages are at hand,
// and those walks are within the latencies of L2 and HBM.
#pragma once

#include <span>
#include <vector>

#include "models/memory/global_memory.h"
#include "models/observer.h"
#include "models/platform/platform.h"
#include "models/start.h"

namespace aicsim::models {

// Times are the chip's, and calls come in order of time.
class Translation {
 public:
  // What the runtime maps for kernels, below every allocation.
  static constexpr isa::ByteRange kCode{1, 2};
  static constexpr isa::ByteRange kArguments{2, 3};

  Translation(const Platform& platform, const GlobalMemory& gm, Start start);

  // When the core has the translations, if it asks at `now`.
  Cycles Ready(CoreId core, std::span<const isa::Access> accesses, Cycles now);
  Cycles Ready(CoreId core, isa::ByteRange mapping, Cycles now);

  // While no walk is under way. The entries stay.
  void RestartTime();
  void Unmap(isa::ByteRange range);

 private:
  struct Entry {
    isa::ByteRange mapping;
    Cycles ready = 0;
  };
  using Tlb = std::vector<Entry>;  // The most recently used first.

  static Entry* Find(Tlb& tlb, uint64_t address);
  Cycles Walk(Tlb& tlb, isa::ByteRange mapping, Cycles now);

  const Platform& platform_;
  const GlobalMemory& gm_;
  Start start_;
  std::vector<Tlb> tlbs_;  // By core.
  Cycles walker_free_ = 0;
};

}  // namespace aicsim::models
