#include "kernels/api/intrinsics/scalar.h"

#include "isa/vector/conversions.h"

namespace aicsim::intrinsics {
namespace {

using isa::vector::Rounding;

// The scalar unit rounds as the vector unit does, whose routines work on runs of this many.
constexpr size_t kRun = 16;

template <class T>
T Convert(isa::ElementType type, float value, Rounding rounding, bool saturate) {
  alignas(64) const float from[kRun] = {value};
  alignas(64) T to[kRun];
  isa::vector::Store(type, rounding, saturate, from, to, kRun);
  return to[0];
}

}  // namespace

int32_t RoundToInt32(float value, ScalarRounding rounding) {
  constexpr Rounding kModes[] = {Rounding::kRint, Rounding::kRound, Rounding::kFloor,
                                 Rounding::kCeil};
  return Convert<int32_t>(isa::ElementType::kI32, value, kModes[isa::Index(rounding)], true);
}

half RoundToOddHalf(float value) {
  return Convert<half>(isa::ElementType::kF16, value, Rounding::kOdd, false);
}

}  // namespace aicsim::intrinsics
