// Keeps each access inside its memory, its allocation and its tensor.
#pragma once

#include "isa/arithmetic.h"
#include "isa/description.h"
#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"

namespace aicsim::models {

// Where the block that holds the last byte of the access's tensor ends.
inline uint64_t EndOfTensor(const isa::Access& access) {
  return access.begin() + RoundUp(uint64_t{access.at.extent}, isa::kBlockBytes);
}

inline bool PassesTensor(const isa::Access& access) {
  return access.exact && access.at.extent != isa::kUnknownExtent &&
         access.end() > EndOfTensor(access);
}

// Whether the checker follows the bytes past the tensor, to see if they matter.
inline bool IsFollowedPastTensor(const isa::Description& instruction, const isa::Access& access) {
  return access.at.memory == isa::Memory::kUb && PassesTensor(access) &&
         !std::holds_alternative<std::monostate>(instruction.work);
}

// Adds a finding for an overrun that the run can go on from; throws KernelFault for any other.
void CheckBounds(const isa::Description& instruction, const GlobalMemory& gm, CoreId core,
                 SiteId site, Findings& findings);

}  // namespace aicsim::models
