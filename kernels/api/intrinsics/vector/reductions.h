// The intrinsics that reduce pairs, blocks or repeats. The target steps in one repeat's results.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"

enum Order_t : uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

namespace aicsim::intrinsics::vector {

using isa::vector::Group;
using isa::vector::Reduction;

AICSIM_USES(vector)
void Reduce(const char* name, Reduction, Group, void* dst, Elements src, const Walk&,
            Order_t = ONLY_VALUE, bool accumulates = false);

}  // namespace aicsim::intrinsics::vector

#define AICSIM_REDUCTION(name, reduction, group, ...)                   \
  using namespace aicsim::intrinsics::vector;                           \
  Reduce(#name, Reduction::reduction, Group::group, dst, src, {         \
    repeat, {1, dstRepeatStride}, {srcBlockStride, srcRepeatStride}, {} \
  } __VA_OPT__(, ) __VA_ARGS__)
#define AICSIM_OPERANDS                                                                \
  std::type_identity_t<T>*dst, const T *src, uint8_t repeat, uint16_t dstRepeatStride, \
      uint16_t srcBlockStride, uint16_t srcRepeatStride
#define AICSIM_GROUPS(name, reduction, group) \
  template <class T>                          \
  void name(AICSIM_OPERANDS) {                \
    AICSIM_REDUCTION(name, reduction, group); \
  }
#define AICSIM_EXTREME(name, reduction)                     \
  template <class T>                                        \
  void name(AICSIM_OPERANDS, Order_t order = VALUE_INDEX) { \
    AICSIM_REDUCTION(name, reduction, kRepeat, order);      \
  }
AICSIM_GROUPS(vcpadd, kSum, kPair)
AICSIM_GROUPS(vcgadd, kSum, kBlock)
AICSIM_GROUPS(vcgmax, kMax, kBlock)
AICSIM_GROUPS(vcgmin, kMin, kBlock)
AICSIM_EXTREME(vcmax, kMax)
AICSIM_EXTREME(vcmin, kMin)

// With `accumulate`, the sum of all repeats goes to get_acc_val, and nothing to `dst`.
template <class T>
void vcadd(AICSIM_OPERANDS, bool accumulate = false) {
  AICSIM_REDUCTION(vcadd, kSum, kRepeat, ONLY_VALUE, accumulate);
}

#undef AICSIM_EXTREME
#undef AICSIM_GROUPS
#undef AICSIM_OPERANDS
#undef AICSIM_REDUCTION
