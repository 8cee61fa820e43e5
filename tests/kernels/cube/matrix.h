// Host matrices of small integers, which every type holds exactly, and their layouts in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <vector>

#include "isa/element_type.h"

namespace aicsim::test {

struct Matrix {
  static Matrix Of(int rows, int columns, const std::function<double(int, int)>& value);
  // Between -4 and 4, and different at each call.
  static Matrix Random(int rows, int columns);

  double operator()(int row, int column) const { return values[row * columns + column]; }
  bool operator==(const Matrix&) const = default;

  int rows;
  int columns;
  std::vector<double> values;
};

// By Eigen.
Matrix operator*(const Matrix& a, const Matrix& b);
Matrix Transposed(const Matrix& matrix);
void PrintTo(const Matrix& matrix, std::ostream* stream);

// The offset of an element.
using Layout = std::function<int(int row, int column)>;
Layout RowMajor(int pitch);
// Columns of fractals `width` wide, each `height` rows high.
Layout Zn(int height, int width);
Layout Zz(int pitch, int width);

// Whole fractals, with ones wherever the matrix has no element.
std::vector<uint8_t> Encode(isa::ElementType type, const Matrix& matrix, const Layout& layout,
                            int elements);
Matrix Decode(isa::ElementType type, const void* bytes, int rows, int columns,
              const Layout& layout);

}  // namespace aicsim::test
