#include "kernels/api/ascendc/scalar.h"

#include "isa/vector/conversions.h"

namespace aicsim::ascendc {
namespace {

// The scalar unit rounds as the vector unit does, whose routines work on runs of this many.
constexpr size_t kRun = 16;

template <class T>
T Convert(float value, AscendC::RoundMode mode, bool saturate) {
  alignas(64) const float from[kRun] = {value};
  alignas(64) T to[kRun];
  isa::vector::Store(kElementType<T>, static_cast<isa::vector::Rounding>(mode), saturate, from, to,
                     kRun);
  return to[0];
}

}  // namespace

int32_t RoundToInt32(float value, AscendC::RoundMode mode) {
  return Convert<int32_t>(value, mode, true);
}

half RoundToOddHalf(float value) {
  return Convert<half>(value, AscendC::RoundMode::CAST_ODD, false);
}

}  // namespace aicsim::ascendc
