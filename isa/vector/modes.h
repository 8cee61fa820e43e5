// Mode registers that vector instructions sample at issue, and the result registers they write.
#pragma once

#include <cstdint>

#include "isa/operand.h"

namespace aicsim::isa {

struct VectorModes {
  uint64_t mask[2] = {UINT64_MAX, UINT64_MAX};  // Low word first; in counter mode, a count.
  bool counter_mode = false;
  bool saturate_integers = false;  // Integer arithmetic clamps instead of wrapping.
  bool wrap_casts = false;         // Casts to an integer wrap instead of clamping.
  bool own_saturation = false;     // Each register cast says if it saturates, and CTRL does not.
  bool fuses = false;              // While a library call runs as one function on registers.
  uint32_t loop = 0;               // As in VectorWork.
  uint64_t deq_scale = 0;          // DEQSCALE: a half, a quantisation word, or a UB block number.
};

namespace vector {

constexpr Operand ResultRegister(uint64_t address) {
  return {.address = address, .memory = Memory::kSpr};
}

inline constexpr uint32_t kCompareMaskBytes = 16;
inline constexpr Operand kCompareMask = ResultRegister(0);
inline constexpr Operand kAccumulator = ResultRegister(32);  // One element.
inline constexpr Operand kExtreme = ResultRegister(64);      // An element, and at byte 4 its index.
inline constexpr Operand kKeptCount = ResultRegister(96);    // GatherMask's, in 64 bits.
inline constexpr Operand kMergedCounts = ResultRegister(128);  // MrgSort's four, in 16 bits each.

}  // namespace vector
}  // namespace aicsim::isa
