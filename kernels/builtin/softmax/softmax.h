// y = softmax(x) along each row.
#pragma once

#include "kernels/builtin/vector_tiling.h"

namespace aicsim::builtin {

inline constexpr uint32_t kFloatsPerRepeat = 64;
inline constexpr uint32_t kMaxSoftmaxTile = 255 * kFloatsPerRepeat;
// For a row's maximum and sum, in the UB.
inline constexpr uint32_t kSoftmaxStatisticBytes = 3 * kFloatsPerRepeat * sizeof(float);

void LaunchSoftmax(uint8_t* x, uint8_t* y, uint64_t rows, uint64_t columns, VectorTiling tiling);

}  // namespace aicsim::builtin
