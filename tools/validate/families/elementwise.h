// Elementwise kernels as users first write them: double-buffered queues, and the tiling in GM.
#pragma once

#include <cstdint>

#include "tools/validate/families/split.h"

namespace aicsim::validate {

inline constexpr uint32_t kElementwiseTile = 8192;
inline constexpr uint32_t kSummands = 4;
inline constexpr uint32_t kElementsPerDivisor = 256;

struct Summands {
  uint8_t* at[kSummands] = {};
};

// `split` deals out the elements, and lies in GM.
void LaunchRelu(uint32_t blocks, const Split* split, uint8_t* x, uint8_t* y);
void LaunchSumOfFour(uint32_t blocks, const Split* split, const Summands& summands, uint8_t* y);
void LaunchDivideRows(uint32_t blocks, const Split* split, uint8_t* x, uint8_t* divisors,
                      uint8_t* y);
void LaunchLogicalNot(uint32_t blocks, const Split* split, uint8_t* x, uint8_t* y);
void LaunchEqual(uint32_t blocks, const Split* split, uint8_t* a, uint8_t* b, uint8_t* y);

}  // namespace aicsim::validate
