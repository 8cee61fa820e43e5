// Never-written data in one device's GM, which outlasts launches. It is reported where it reaches
// the host.
#pragma once

#include <string>
#include <unordered_map>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "sim/checker/undefined_bytes.h"

namespace aicsim::sim {

class UndefinedGm {
 public:
  // Tiles fragment GM too finely to follow, so all between its first and last written byte counts
  // as written, unless it is known to have come from undefined data.
  struct Contents {
    isa::ByteRange written;
    UndefinedBytes undefined;
    std::string kernel;  // The last to write undefined data here.
  };

  Contents& Of(const models::Allocation& allocation) {
    return allocations_[allocation.range.begin];
  }

  void OnHostWrite(const models::Allocation& allocation, isa::ByteRange range);
  void OnHostRead(const models::Allocation& allocation, isa::ByteRange range,
                  models::Findings& findings);
  void OnFree(uint64_t address) { allocations_.erase(address); }

 private:
  std::unordered_map<uint64_t, Contents> allocations_;
};

}  // namespace aicsim::sim
