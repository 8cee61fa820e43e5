#include "kernels/api/highlevel/integer_math.h"

#include <limits>
#include <numbers>

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using enum isa::vector::Function;
using enum isa::vector::Comparison;
using In = const Value&;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr int kFractionBits = 23;
constexpr int kUnitExponent = 127 + kFractionBits;  // At which the significand is the value.

// A float's size is significand * 2^(exponent - kUnitExponent).
struct Parts {
  Value exponent;
  Value significand;
};

Parts PartsOf(In x) {
  const Value size = Abs(x);
  Value exponent = Max(Apply(kShiftRight, size.As(kI32), kFractionBits), 1);
  Value significand = size.As(kI32) - Apply(kShiftLeft, exponent - 1, kFractionBits);
  return {std::move(exponent), Converted(kI64, std::move(significand))};
}

}  // namespace

// Payne and Hanek's: only 64 bits of 1 / (2 pi) matter to the fraction of a turn.
Value ReducedAngle(In x) {
  constexpr uint64_t kWords[] = {0, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410};
  Chunk& chunk = x.chunk();
  const Parts parts = PartsOf(x);
  // The first of those bits, counted from 64 before the point.
  const Value first = Converted(kI64, Max(parts.exponent - (kUnitExponent - 64), 0));
  const auto word = [&](int skipped) {
    Value chosen = chunk.Constant(kU64, kWords[skipped]);
    for (const int i : {1, 2})
      chosen =
          Where(first >= 64.0f * i, chunk.Constant(kU64, kWords[skipped + i]), std::move(chosen));
    return chosen;
  };
  const Value shift = Apply(kAnds, first, 63);
  const Value rest = 63 - shift;
  Value window = Apply(kShiftRight, Apply(kShiftRight, word(1), 1), rest.As(kU64));
  window = Apply(kOr, std::move(window), Apply(kShiftLeft, word(0), shift.As(kU64)));
  const Value turns = std::move(window) * parts.significand.As(kU64);
  Value angle = Converted(kF32, turns.As(kI64)) * (std::numbers::pi_v<float> * 0x1p-63f);
  angle = Where(x < 0, -angle, angle);
  const Value size = Abs(x);
  return Where((size > 3) & (size < kInfinity), std::move(angle), x);
}

Value IteratedRemainder(In x, In y, uint32_t iterations) {
  constexpr float kBitsPerIteration = 24;
  const Parts dividend = PartsOf(x);
  const Parts divisor = PartsOf(y);
  const Value modulus = Max(divisor.significand, 1);
  Value gap = Converted(kI64, Max(dividend.exponent - divisor.exponent, 0));
  Value rest = dividend.significand;
  for (uint32_t i = 0; i < iterations; ++i) {
    const Value shift = Min(gap, kBitsPerIteration);
    gap = std::move(gap) - shift;
    const Value shifted = Apply(kShiftLeft, std::move(rest), shift);
    rest = shifted - shifted / modulus * modulus;
  }
  const Value power = Apply(kShiftLeft, divisor.exponent, kFractionBits);
  Value result = Converted(kF32, std::move(rest)) * 0x1p-23f * power.As(kF32);
  result = Where(x < 0, -result, result);
  const Value size = Abs(x);
  const Value limit = Abs(y);
  result = Where(Test(kLt, size, limit), x, std::move(result));
  return Where((size < kInfinity) & (limit > 0), std::move(result),
               std::numeric_limits<float>::quiet_NaN());
}

Value IntegerPower(In base, In exponent) {
  const ElementType type = base.view().type;
  Chunk& chunk = base.chunk();
  // No instruction multiplies bytes. The low byte of a wider product is the same.
  const ElementType wide = Bits(type) == 32 ? kU32 : kU16;
  const auto widened = [&](In x) { return Bits(type) == 8 ? Cast(wide, x.As(kU8)) : x.As(wide); };
  Value square = widened(base);
  const Value bits = widened(exponent);
  Value product = chunk.Constant(wide, 1);
  for (uint32_t bit = 0; bit < Bits(type); ++bit) {
    Condition is_clear = Equals(Apply(kAnd, bits, chunk.Constant(wide, uint64_t{1} << bit)), 0);
    Value multiplied = product * square;
    product = Where(std::move(is_clear), std::move(product), std::move(multiplied));
    square = square * square;
  }
  if (Bits(type) == 8)
    product = Cast(kU8, Apply(kAnds, std::move(product), UINT8_MAX), Rounding::kNone);
  Condition is_whole = (exponent >= 0) | Equals(base, 1) | Equals(base, -1);
  return Where(std::move(is_whole), product.As(type), 0);
}

}  // namespace aicsim::ascendc::vector
