#include "kernels/asctile/scalar.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "isa/errors.h"
#include "isa/float16.h"
#include "isa/narrow_float.h"
#include "isa/target.h"

namespace aicsim::asctile {
namespace {

using enum isa::ElementType;
using enum Function;

[[noreturn]] void Undefined(const std::string& what) {
  throw KernelFault(isa::FaultKind::kParameter, what + ", which has no defined result");
}

template <class T>
bool Holds(Function comparison, T a, T b) {
  switch (comparison) {
    case kLess:
      return a < b;
    case kGreater:
      return a > b;
    case kEqual:
      return a == b;
    case kLessEqual:
      return a <= b;
    case kGreaterEqual:
      return a >= b;
    default:
      return a < b || a > b;  // The compiler's comparisons are all false for NaN.
  }
}

int64_t OfIntegers(Function function, int64_t a, int64_t b, uint32_t bits) {
  const auto wrapping = static_cast<uint64_t>(a);
  if ((function == kDiv || function == kMod) && b == 0) Undefined("an integer is divided by zero");
  if ((function == kShiftLeft || function == kShiftRight) && (b < 0 || b >= bits))
    Undefined(fmt::format("an integer of {} bits is shifted by {}", bits, b));
  switch (function) {
    case kAdd:
      return static_cast<int64_t>(wrapping + b);
    case kSub:
      return static_cast<int64_t>(wrapping - b);
    case kMul:
      return static_cast<int64_t>(wrapping * b);
    case kDiv:
      return b == -1 ? static_cast<int64_t>(-wrapping) : a / b;
    case kMod:
      return b == -1 ? 0 : a % b;
    case kMax:
      return std::max(a, b);
    case kMin:
      return std::min(a, b);
    case kAnd:
      return a & b;
    case kOr:
      return a | b;
    case kXor:
      return a ^ b;
    case kShiftLeft:
      return static_cast<int64_t>(wrapping << b);
    case kShiftRight:
      return a >> b;
    case kNegative:
      return static_cast<int64_t>(-wrapping);
    default:
      throw std::logic_error("no such function of integer scalars");
  }
}

double OfReals(Function function, double a, double b) {
  switch (function) {
    case kAdd:
      return a + b;
    case kSub:
      return a - b;
    case kMul:
      return a * b;
    case kDiv:
      return a / b;
    case kMax:
      return std::isnan(b) ? b : std::max(a, b);
    case kMin:
      return std::isnan(b) ? b : std::min(a, b);
    case kNegative:
      return -a;
    case kExp:
      return std::exp(a);
    case kSqrt:
      return std::sqrt(a);
    case kErf:
      return std::erf(a);
    default:
      throw std::logic_error("no such function of float scalars");
  }
}

Scalar Converted(isa::ElementType type, const Scalar& value) {
  if (!IsFloat(value.type)) return Scalar::Integer(type, value.integer);
  if (IsFloat(type)) return Scalar::Real(type, value.real);
  if (std::abs(value.real) < 0x1p63) {
    const auto whole = static_cast<int64_t>(value.real);
    if (const Scalar result = Scalar::Integer(type, whole); result.integer == whole) return result;
  }
  Undefined(fmt::format("{} is converted to {}", value.real, Name(type)));
}

}  // namespace

Scalar Scalar::Integer(isa::ElementType type, int64_t value) {
  return IsFloat(type) ? Real(type, static_cast<double>(value)) : FromBits(type, value);
}

Scalar Scalar::Real(isa::ElementType type, double value) {
  return FromBits(type, Scalar{type, 0, static_cast<float>(value)}.bits());
}

Scalar Scalar::FromBits(isa::ElementType type, uint64_t bits) {
  if (type == kF16) return {type, 0, isa::F16ToFloat(bits)};
  if (type == kBf16) return {type, 0, isa::Bf16ToFloat(bits)};
  if (type == kF32) return {type, 0, std::bit_cast<float>(static_cast<uint32_t>(bits))};
  if (IsNarrowFloat(type)) return {type, 0, isa::NarrowToFloat(type, bits)};
  const uint32_t spare = 64 - Bits(type);
  const bool is_unsigned = type == kU8 || type == kU16 || type == kU32;
  return {type, is_unsigned ? static_cast<int64_t>(bits << spare >> spare)
                            : static_cast<int64_t>(bits << spare) >> spare};
}

uint64_t Scalar::bits() const {
  if (type == kF16) return isa::FloatToF16(real);
  if (type == kBf16) return isa::FloatToBf16(real);
  if (type == kF32) return std::bit_cast<uint32_t>(real);
  if (IsNarrowFloat(type)) return isa::FloatToNarrow(type, real);
  return integer & (UINT64_MAX >> (64 - Bits(type)));
}

Scalar Evaluate(Function function, isa::ElementType result, const Scalar& a, const Scalar& b) {
  if (function == kConvert) return Converted(result, a);
  if (isa::IsAnyOf(function, kLess, kGreater, kEqual, kLessEqual, kGreaterEqual, kNotEqual)) {
    return {result, IsFloat(a.type) ? Holds(function, a.real, b.real)
                                    : Holds(function, a.integer, b.integer)};
  }
  if (IsFloat(result)) return Scalar::Real(result, OfReals(function, a.real, b.real));
  return Scalar::Integer(result, OfIntegers(function, a.integer, b.integer, Bits(result)));
}

}  // namespace aicsim::asctile
