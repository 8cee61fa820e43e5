// Work on the rows of a matrix, in float, for as many rows at a time as the temporary space holds.
#pragma once

#include <functional>

#include "kernels/api/highlevel/call.h"
#include "kernels/api/highlevel/folds.h"
#include "kernels/api/highlevel/space_needs.h"

namespace aicsim::ascendc::vector {

// A tensor with one value for each row.
struct RowValues {
  Tensor tensor;
  bool in_blocks = false;  // Each value fills a block.

  explicit operator bool() const { return tensor.address != nullptr; }
};

class RowTile {
 public:
  // With `at_once`, tiles have that many rows.
  static void ForEach(Call&, const RowNeeds&, const View& matrix,
                      const std::function<void(RowTile&)>&, uint32_t at_once = 0);

  // This tile's rows of a whole matrix.
  View Of(const View& whole) const { return whole.Rows(first_, rows_); }
  // This tile's part of a row with a value for each row.
  View ValuesOf(const View& whole) const { return whole.Columns(first_, rows_); }
  // Scratch: a matrix of this tile's shape, and a row with one value for each of its rows.
  View Matrix(uint32_t number) const;
  View Statistic(uint32_t number) const;
  // The tensor's own place for this tile if a statistic fits it, and else scratch.
  View Statistic(uint32_t number, RowValues home) const;
  // A repeat for each row, until the next call of this class.
  View Sums() const;
  // Where to compute rows of `whole`: in place if they are floats, else in a scratch matrix.
  View Workplace(const View& whole, uint32_t matrix) const;
  // The same place, holding the rows' values.
  View Floats(const View& whole, uint32_t matrix, Manner = {}) const;
  // A tensor of one value for each column, as floats in every row.
  View Weights(Tensor weights, uint32_t columns, uint32_t matrix) const;

  // Over the first `columns` of each row.
  void Reduce(Reduction, const View& statistic, const View& matrix, uint32_t columns,
              Folding = Folding::kCheapest) const;
  // Stands for a matrix with the statistic in every column, until the next call of this class.
  View Spread(const View& statistic) const;
  void Load(const View& statistic, RowValues from) const;
  // As Load, but leaves the values where they are if it can.
  View Read(uint32_t number, RowValues from, Manner = {}) const;
  // Does nothing where there is no tensor.
  void Store(RowValues to, const View& statistic, Manner = {}) const;

 private:
  RowTile() = default;
  bool in_blocks() const { return needs_.width > 1; }
  View BlocksOf(Tensor) const;

  isa::Operand sums_;  // A repeat for each row.
  isa::Operand statistics_;
  isa::Operand matrices_;
  RowNeeds needs_{};
  uint32_t capacity_ = 0;
  uint32_t columns_ = 0;
  uint32_t first_ = 0;
  uint32_t rows_ = 0;
};

}  // namespace aicsim::ascendc::vector
