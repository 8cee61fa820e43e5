// Chains of long vector instructions on float: RMS norm, softmax and GELU.
#pragma once

#include <cstdint>

#include "tools/validate/families/split.h"

namespace aicsim::validate {

// Rows of half are normalised, multiplied by gamma, and brought to int8 by a scale and an offset.
struct RmsNormQuant {
  Split rows;
  uint32_t cols = 0;
  uint8_t* x = nullptr;
  uint8_t* gamma = nullptr;
  uint8_t* scale = nullptr;
  uint8_t* offset = nullptr;
  uint8_t* y = nullptr;
};

// The measured kernel has these as constants too.
inline constexpr uint32_t kSoftmaxCols = 2048;
inline constexpr uint32_t kSoftmaxRowsPerBlock = 8;

void LaunchRmsNormQuant(const RmsNormQuant& norm, bool reload_gamma);
void LaunchTiledSoftmax(uint32_t blocks, uint8_t* x, uint8_t* y);
void LaunchQueuedGelu(const Split& elements, uint32_t tile, uint8_t* x, uint8_t* y);

}  // namespace aicsim::validate
