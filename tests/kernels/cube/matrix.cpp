#include "tests/kernels/cube/matrix.h"

#include <Eigen/Core>
#include <algorithm>
#include <ostream>
#include <random>

#include "isa/float16.h"
#include "isa/narrow_float.h"

namespace aicsim::test {

using enum isa::ElementType;

Matrix Matrix::Of(int rows, int columns, const std::function<double(int, int)>& value) {
  Matrix matrix = {rows, columns, {}};
  for (int i = 0; i < rows * columns; ++i) matrix.values.push_back(value(i / columns, i % columns));
  return matrix;
}

Matrix Matrix::Random(int rows, int columns) {
  static std::mt19937 random(3);
  return Of(rows, columns, [](int, int) { return static_cast<int>(random() % 9) - 4; });
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  using Dense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto view = [](const Matrix& matrix) {
    return Eigen::Map<const Dense>(matrix.values.data(), matrix.rows, matrix.columns);
  };
  const Dense c = view(a).lazyProduct(view(b));
  return {a.rows, b.columns, {c.data(), c.data() + c.size()}};
}

Matrix Transposed(const Matrix& matrix) {
  return Matrix::Of(matrix.columns, matrix.rows, [&](int i, int j) { return matrix(j, i); });
}

void PrintTo(const Matrix& matrix, std::ostream* stream) {
  *stream << matrix.rows << 'x' << matrix.columns << ':';
  for (int j = 0; j < std::min(matrix.columns, 20); ++j) *stream << ' ' << matrix(0, j);
}

Layout RowMajor(int pitch) {
  return [=](int row, int column) { return row * pitch + column; };
}

Layout Zn(int height, int width) {
  return
      [=](int row, int column) { return (column / width * height + row) * width + column % width; };
}

Layout Zz(int pitch, int width) {
  return
      [=](int row, int column) { return row / 16 * 16 * pitch + Zn(16, width)(row % 16, column); };
}

std::vector<uint8_t> Encode(isa::ElementType type, const Matrix& matrix, const Layout& layout,
                            int elements) {
  std::vector<float> values(elements, 1);
  for (int i = 0; i < matrix.rows; ++i)
    for (int j = 0; j < matrix.columns; ++j)
      values.at(layout(i, j)) = static_cast<float>(matrix(i, j));
  std::vector<uint8_t> bytes(Bytes(type, elements));
  if (IsNarrowFloat(type)) isa::FloatsToNarrow(type, {}, values.data(), bytes.data(), elements);
  const auto set = [&]<class T>(int i, T value) { reinterpret_cast<T*>(bytes.data())[i] = value; };
  for (int i = 0; i < elements; ++i) {
    if (type == kF32) set(i, values[i]);
    if (type == kF16) set(i, isa::FloatToF16(values[i]));
    if (type == kBf16) set(i, isa::FloatToBf16(values[i]));
    if (type == kI32) set(i, static_cast<int32_t>(values[i]));
    if (type == kI8) set(i, static_cast<int8_t>(values[i]));
    if (type == kI4) bytes[i / 2] |= (static_cast<int>(values[i]) & 15) << i % 2 * 4;
  }
  return bytes;
}

Matrix Decode(isa::ElementType type, const void* bytes, int rows, int columns,
              const Layout& layout) {
  return Matrix::Of(rows, columns, [&](int row, int column) -> double {
    const int i = layout(row, column);
    if (type == kF32) return static_cast<const float*>(bytes)[i];
    if (type == kF16) return isa::F16ToFloat(static_cast<const uint16_t*>(bytes)[i]);
    if (type == kBf16) return isa::Bf16ToFloat(static_cast<const uint16_t*>(bytes)[i]);
    if (type == kI32) return static_cast<const int32_t*>(bytes)[i];
    if (type == kI8) return static_cast<const int8_t*>(bytes)[i];
    const uint8_t byte = static_cast<const uint8_t*>(bytes)[i];
    if (IsNarrowFloat(type)) return isa::NarrowToFloat(type, byte);
    return byte;
  });
}

}  // namespace aicsim::test
