// Between stored elements and the lanes that arithmetic works in. Counts are multiples of 16, and
// at most kMaxRun.
#pragma once

#include "isa/vector/arithmetic.h"

namespace aicsim::isa::vector {

constexpr bool IsSigned(ElementType type) {
  using enum ElementType;
  return type != kU8 && type != kU16 && type != kU32 && type != kU64;
}

constexpr WideInt Largest(ElementType integer) {
  return (WideInt{1} << (Bits(integer) - (IsSigned(integer) ? 1 : 0))) - 1;
}
constexpr WideInt Least(ElementType integer) { return IsSigned(integer) ? ~Largest(integer) : 0; }

constexpr bool FitsInt32(ElementType type) {
  return !IsFloat(type) && Largest(type) <= Largest(ElementType::kI32);
}

// Each returns the lanes: `from` itself where it already holds them, else `buffer`.
// Floats hold any float type, and the integers of up to 16 bits.
const float* Load(ElementType, const void* from, float* buffer, size_t count);
const int32_t* Load(ElementType, const void* from, int32_t* buffer, size_t count);
const WideInt* Load(ElementType, const void* from, WideInt* buffer, size_t count);

// With `saturate`, a result that is too large becomes the largest, and NaN becomes zero. Without,
// integers wrap. An f32 is stored as it is.
void Store(ElementType, Rounding, bool saturate, const float* from, void* to, size_t count);
void Store(ElementType, bool saturate, const int32_t* from, void* to, size_t count);
void Store(ElementType, bool saturate, const WideInt* from, void* to, size_t count);

void RoundToIntegers(Rounding, const float* from, float* to, size_t count);
// From any integer type.
void IntegersToFloats(ElementType, Rounding, const void* from, float* to, size_t count);
// Zeroes what would be subnormal in `type`, keeping the sign.
void FlushSubnormals(ElementType type, const float* from, float* to, size_t count);

}  // namespace aicsim::isa::vector
