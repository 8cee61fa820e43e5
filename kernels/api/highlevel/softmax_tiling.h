// How a softmax tiling cuts its rows. The host and a kernel both make one this way.
#pragma once

#include <cstdint>

#include "kernels/api/highlevel/tiling_data.h"

namespace aicsim::ascendc::vector {

inline constexpr uint32_t kBasicBlockRows = 8;
inline constexpr uint32_t kBasicBlockColumns = 64;
inline constexpr uint32_t kBasicBlockColumnLimit = 2048;

constexpr bool FitsBasicBlocks(uint32_t rows, uint32_t columns) {
  return rows % kBasicBlockRows == 0 && columns % kBasicBlockColumns == 0;
}

// The most rows that divide the shape into basic blocks and stay within 255 repeats.
constexpr uint32_t InBasicBlocks(uint32_t at_once, uint32_t rows, uint32_t columns) {
  if (at_once <= kBasicBlockRows || !FitsBasicBlocks(rows, columns)) return at_once;
  at_once -= at_once % kBasicBlockRows;
  while (rows % at_once != 0) at_once -= kBasicBlockRows;
  while (at_once * columns >= 256 * kBasicBlockColumns) at_once /= 2;
  return at_once;
}

// All rows if there is room, else a multiple of `grain` if there is room for one.
constexpr uint32_t RowsAtOnce(uint32_t room, uint32_t rows, uint32_t grain = kBasicBlockRows) {
  return room >= rows ? rows : room > grain ? room - room % grain : room;
}

constexpr SoftMaxTiling CutSoftmax(uint32_t rows, uint32_t columns, uint32_t at_once,
                                   uint32_t statistic_size) {
  const uint32_t block = 32 / statistic_size;
  const uint32_t tail = at_once == 0 ? 0 : rows % at_once;
  return {.srcM = rows,
          .srcK = columns,
          .srcSize = rows * columns,
          .outMaxM = rows,
          .outMaxK = block,
          .outMaxSize = rows * block,
          .splitM = at_once,
          .splitK = columns,
          .splitSize = at_once * columns,
          .reduceM = at_once,
          .reduceK = block,
          .reduceSize = at_once * block,
          .rangeM = at_once == 0 ? 0 : rows / at_once,
          .tailM = tail,
          .tailSplitSize = tail * columns,
          .tailReduceSize = tail * block};
}

// The temporary space that a row of SoftMax or SoftmaxFlashV2 takes. Rows of halves need a copy.
constexpr uint32_t FlashRowBytes(uint32_t columns, uint32_t size, uint32_t statistic_size,
                                 bool basic_block) {
  const uint32_t block = 32 / statistic_size;
  const uint32_t copy = size == sizeof(float) ? 0 : columns + (basic_block ? 0 : block);
  return (block + kBasicBlockColumns + copy) * sizeof(float);
}

constexpr SoftMaxTiling CutFlash(uint32_t rows, uint32_t columns, uint32_t room, uint32_t size,
                                 uint32_t statistic_size, bool basic_block, bool packs_statistics) {
  if (room > rows) room = rows;
  if (basic_block) room = InBasicBlocks(room, rows, columns);
  const uint32_t grain = packs_statistics ? 32 / size : kBasicBlockRows;
  return CutSoftmax(rows, columns, RowsAtOnce(room, rows, grain), statistic_size);
}

}  // namespace aicsim::ascendc::vector
