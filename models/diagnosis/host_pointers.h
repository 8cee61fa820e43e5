// A host pointer that reaches a kernel is swapped for a stand-in among the device's unused
// addresses. Passing it around is then harmless, and any access through it is a finding.
#pragma once

#include <cstdint>
#include <string_view>

#include "isa/operand.h"

namespace aicsim::models {

// Between the on-chip windows and GM, with room for offsets on both sides.
inline constexpr uint64_t kHostStandIns = isa::kDeviceSpanBase + (uint64_t{12} << 32);
static_assert(isa::kMemoryCount <= 11 && kHostStandIns + (uint64_t{2} << 32) < isa::kGmBase);

constexpr uint64_t StandInFor(uint64_t host_pointer) {
  return kHostStandIns + (host_pointer & UINT32_MAX);
}

constexpr bool IsStandIn(uint64_t pointer) {
  return pointer - (kHostStandIns - (uint64_t{1} << 32)) < uint64_t{3} << 32;
}

// Ends the finding's message.
inline constexpr std::string_view kThroughHostPointer =
    "through a pointer to host memory, which is not device memory: pass a pointer from aclrtMalloc";

}  // namespace aicsim::models
