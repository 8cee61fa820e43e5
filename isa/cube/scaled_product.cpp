#include "isa/cube/scaled_product.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/narrow_float.h"

namespace aicsim::isa {
namespace {

// The rows of A or the columns of B.
struct Factor {
  ElementType type;
  const std::byte* elements;
  FractalSteps steps;
  Scales scales;
  uint32_t lines;

  float Element(uint32_t line, uint32_t term) const {
    const uint32_t bit = term % C0(type) * Bits(type);
    const std::byte code = elements[steps.At(line / kFractalRows, term / C0(type)) +
                                    line % kFractalRows * kBlockBytes + bit / 8];
    return NarrowToFloat(type, std::to_integer<uint8_t>(code >> bit % 8));
  }
  double Scaled(uint32_t line, uint32_t term) const {
    return double{Element(line, term)} *
           NarrowToFloat(ElementType::kF8E8M0, scales.At(line, term / kTermsPerScale));
  }
  std::vector<double> AllScaled(uint32_t k) const {
    std::vector<double> values(size_t{lines} * k);
    for (uint32_t i = 0; i < values.size(); ++i) values[i] = Scaled(i / k, i % k);
    return values;
  }
};

Factor AOf(const Product& product) {
  return {product.type, product.a, product.a_steps, product.a_scales, product.m};
}

Factor BOf(const Product& product) {
  return {product.b_type,
          product.b,
          {kFractalBytes, static_cast<int64_t>(product.b_k_step)},
          product.b_scales,
          product.n};
}

// Elements are multiples of 2^-16 and less than 2^16.
constexpr bool IsExtreme(uint8_t scale) { return scale < 16 || (scale > 238 && scale != 0xff); }

bool ScalesFitFloats(const Factor& factor, uint32_t k) {
  const uint32_t groups = CeilDiv(k, kTermsPerScale);
  for (uint32_t line = 0; line < factor.lines; ++line) {
    for (uint32_t group = 0; group < groups; ++group) {
      if (!IsExtreme(factor.scales.At(line, group))) continue;
      for (uint32_t i = group * kTermsPerScale; i < std::min(k, (group + 1) * kTermsPerScale);
           ++i) {
        const double value = factor.Scaled(line, i);
        if (std::isfinite(value) && static_cast<float>(value) != value) return false;
      }
    }
  }
  return true;
}

}  // namespace

bool ScalesFitFloats(const Product& product) {
  return ScalesFitFloats(AOf(product), product.k) && ScalesFitFloats(BOf(product), product.k);
}

// A product is exact in a double. Its sum with a float, rounded twice, is as if rounded once.
void MultiplyInDoubles(const Product& product) {
  const size_t k = product.k;
  const std::vector<double> a = AOf(product).AllScaled(product.k);
  const std::vector<double> b = BOf(product).AllScaled(product.k);
  for (uint32_t row = 0; row < product.m; ++row) {
    for (uint32_t column = 0; column < product.n; ++column) {
      const size_t fractal = column / kResultColumns;
      float sum = reinterpret_cast<const float*>(
          product.initial + row * product.initial_row_step +
          fractal * product.initial_column_step)[column % kResultColumns];
      for (uint32_t i = 0; i < product.k; ++i)
        sum = static_cast<float>(sum + a[row * k + i] * b[column * k + i]);
      reinterpret_cast<float*>(product.c + size_t{row} * kResultRowBytes +
                               fractal * product.c_column_step)[column % kResultColumns] =
          std::isnan(sum) ? std::bit_cast<float>(INT32_MAX) : sum;
    }
  }
}

}  // namespace aicsim::isa
