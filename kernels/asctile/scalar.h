// Run-time scalars, computed as the vendor's compiler does: in their own type, by C's rules.
#pragma once

#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::asctile {

// What scalars and tiles compute. Python names them as in program.cpp.
enum class Function : uint8_t {
  kNone,
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMod,
  kPow,
  kMax,
  kMin,
  kAnd,
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,
  // In the order of isa::vector::Comparison.
  kLess,
  kGreater,
  kEqual,
  kLessEqual,
  kGreaterEqual,
  kNotEqual,
  kNegative,
  kAbs,
  kNot,
  kRelu,
  kExp,
  kExp2,
  kLog,
  kLog2,
  kSqrt,
  kRsqrt,
  kErf,
  kSin,
  kCos,
  kTan,
  kSinh,
  kCosh,
  kTanh,
  kFloor,
  kCeil,
  kConvert,
};

struct Scalar {
  isa::ElementType type = isa::ElementType::kI32;
  int64_t integer = 0;  // Of an integer type, else zero.
  float real = 0;       // Of a float type, else zero.

  // Integers wrap, and floats round to nearest.
  static Scalar Integer(isa::ElementType type, int64_t value);
  static Scalar Real(isa::ElementType type, double value);
  static Scalar FromBits(isa::ElementType type, uint64_t bits);

  uint64_t bits() const;
  bool is_true() const { return integer != 0 || real != 0; }
};

// Both operands have one type. Throws KernelFault where C leaves the result undefined.
Scalar Evaluate(Function, isa::ElementType result, const Scalar& a, const Scalar& b);

}  // namespace aicsim::asctile
