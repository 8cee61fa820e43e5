// How much room aicsim's own algorithms take for their intermediate values.
#pragma once

#include <cstdint>

#include "isa/arithmetic.h"

namespace aicsim::ascendc::vector {

// The most slots that any formula takes which moves elements.
inline constexpr uint32_t kMoveSlots = 5;

struct RowNeeds {
  uint32_t matrices;
  uint32_t statistics;
  // How many copies of each row's value a statistic holds. With more than one, a reduction
  // overwrites the last statistic.
  uint32_t width = 1;

  constexpr uint64_t StatisticBytes(uint64_t rows) const {
    return RoundUp(rows, 8) * width * sizeof(float);
  }
  static constexpr uint64_t MatrixRowBytes(uint64_t columns) {
    return RoundUp(columns, 8) * sizeof(float);
  }
  // Each row also takes a repeat for its partial sums, and there is one spare statistic.
  constexpr uint64_t Bytes(uint64_t rows, uint64_t columns) const {
    return rows * (256 + matrices * MatrixRowBytes(columns)) +
           (statistics + 1) * StatisticBytes(rows);
  }
};

// Rows of a narrow type need a float copy.
constexpr uint32_t Copies(uint32_t type_bytes) { return type_bytes < sizeof(float) ? 1 : 0; }
constexpr RowNeeds ReduceNeeds(uint32_t type_bytes) { return {Copies(type_bytes), 1}; }
constexpr RowNeeds NormNeeds(uint32_t type_bytes) { return {1 + Copies(type_bytes), 2}; }
inline constexpr RowNeeds kNormGradNeeds = {3, 3};

// CumSum along rows works on their transpose, eight rows or more at a time.
constexpr uint64_t TransposedBytes(uint64_t rows, uint64_t columns) {
  return RoundUp(rows, 8) * columns * sizeof(float);
}
// TopK sorts between two lists of eight-byte entries.
constexpr uint64_t SortBytes(uint64_t entries) { return entries * 8; }

}  // namespace aicsim::ascendc::vector
