#include "kernels/builtin/vector_references.h"

#include <Eigen/Core>
#include <numbers>

#include "kernels/builtin/comparison.h"

namespace aicsim::builtin {
namespace {

using isa::ElementType;

constexpr int64_t kPiece = 4096;
constexpr double kF32Roundoff = 0x1p-24;

Eigen::ArrayXd Doubles(const Array& array, int64_t first, int64_t count) {
  Eigen::ArrayXd values(count);
  ReadElements(array, first, std::span(values.data(), count));
  return values;
}

// Results below the smallest normal number have an absolute error, not a relative one.
double UnderflowError(ElementType type) { return type == ElementType::kF16 ? 0x1p-25 : 0x1p-120; }

// Integers are added as unsigned, which wraps as the chip does.
template <class T>
sim::Check CheckAddOf(const Array& x, const Array& y, const Array& z) {
  using Values = Eigen::Array<T, Eigen::Dynamic, 1>;
  Comparison comparison;
  const int64_t total = z.count();
  for (int64_t first = 0; first < total; first += kPiece) {
    const int64_t count = std::min(kPiece, total - first);
    Values sums = Values::Map(reinterpret_cast<const T*>(x.data) + first, count) +
                  Values::Map(reinterpret_cast<const T*>(y.data) + first, count);
    const Eigen::ArrayXd expected =
        Doubles({.type = z.type, .data = reinterpret_cast<uint8_t*>(sums.data())}, 0, count);
    const Eigen::ArrayXd actual = Doubles(z, first, count);
    for (int64_t i = 0; i < count; ++i) comparison.Add(first + i, actual[i], expected[i], 0);
  }
  return comparison.Finish("z", z);
}

}  // namespace

sim::Check CheckAdd(const Array& x, const Array& y, const Array& z) {
  switch (z.type) {
    case ElementType::kF16:
      return CheckAddOf<Eigen::half>(x, y, z);
    case ElementType::kBf16:
      return CheckAddOf<Eigen::bfloat16>(x, y, z);
    case ElementType::kI16:
      return CheckAddOf<uint16_t>(x, y, z);
    case ElementType::kI32:
      return CheckAddOf<uint32_t>(x, y, z);
    default:
      return CheckAddOf<float>(x, y, z);
  }
}

sim::Check CheckGelu(const Array& x, const Array& y) {
  Comparison comparison;
  const double rounding = UnitRoundoff(y.type) + 8 * kF32Roundoff;
  const int64_t total = y.count();
  for (int64_t first = 0; first < total; first += kPiece) {
    const int64_t count = std::min(kPiece, total - first);
    const Eigen::ArrayXd in = Doubles(x, first, count);
    const Eigen::ArrayXd u = std::sqrt(2 / std::numbers::pi) * (in + 0.044715 * in.cube());
    const Eigen::ArrayXd expected = 0.5 * in * (1 + u.tanh());
    const Eigen::ArrayXd actual = Doubles(y, first, count);
    for (int64_t i = 0; i < count; ++i) {
      // The f32 error of the exponent matters where the result is a small part of x.
      const double steps = 4 * kF32Roundoff * std::min(std::abs(in[i]), 1.0);
      comparison.Add(first + i, actual[i], expected[i],
                     rounding * std::abs(expected[i]) + steps + UnderflowError(y.type));
    }
  }
  return comparison.Finish("y", y);
}

sim::Check CheckSoftmax(const Array& x, const Array& y) {
  Comparison comparison;
  const int64_t columns = y.shape[1];
  // A sum of n terms errs by n roundings at worst. The exponent, above -104, adds its own.
  const double tolerance =
      UnitRoundoff(y.type) + (static_cast<double>(columns) + 256) * kF32Roundoff;
  for (int64_t row = 0; row < y.shape[0]; ++row) {
    const Eigen::ArrayXd in = Doubles(x, row * columns, columns);
    const Eigen::ArrayXd powers = (in - in.maxCoeff<Eigen::PropagateNaN>()).exp();
    const Eigen::ArrayXd expected = powers / powers.sum();
    const Eigen::ArrayXd actual = Doubles(y, row * columns, columns);
    for (int64_t i = 0; i < columns; ++i) {
      comparison.Add(row * columns + i, actual[i], expected[i],
                     tolerance * expected[i] + UnderflowError(y.type));
    }
  }
  return comparison.Finish("y", y);
}

}  // namespace aicsim::builtin
