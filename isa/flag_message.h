// The word that sets a cross-core flag, and where a core sends it.
#pragma once

#include <cstdint>

#include "isa/operand.h"

namespace aicsim::isa {

// It lies in no allocation, so that a read of it faults.
inline constexpr uint64_t kFlagAddress = kGmBase - kFractalBytes;

struct FlagMessage {
  explicit constexpr FlagMessage(uint64_t word)
      : mode(static_cast<int>(word >> 4 & 3)), id(static_cast<int>(word >> 8 & 15)) {}

  int mode;
  int id;
};

}  // namespace aicsim::isa
