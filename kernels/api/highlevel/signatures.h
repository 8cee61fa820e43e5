// The vendor's exact signatures of the math functions, as in ascendc/vector/signatures.h.
#pragma once

#include "kernels/api/highlevel/math.h"

#define AICSIM_MATH(Name)                                                              \
  template <class T, bool isReuseSource = false, class Void>                           \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount) { \
    Name<T, isReuseSource>(dst, src, calCount);                                        \
  }                                                                                    \
  template <class T, bool isReuseSource = false, class Void>                           \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                      \
            const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount) {          \
    Name<T, isReuseSource>(dst, src, sharedTmpBuffer, calCount);                       \
  }

namespace AscendC {

AICSIM_MATH(Acos)
AICSIM_MATH(Acosh)
AICSIM_MATH(Asin)
AICSIM_MATH(Asinh)
AICSIM_MATH(Atan)
AICSIM_MATH(Atanh)
AICSIM_MATH(Ceil)
AICSIM_MATH(Cos)
AICSIM_MATH(Cosh)
AICSIM_MATH(Digamma)
AICSIM_MATH(Erf)
AICSIM_MATH(Erfc)
AICSIM_MATH(Floor)
AICSIM_MATH(Frac)
AICSIM_MATH(Lgamma)
AICSIM_MATH(Log)
AICSIM_MATH(Log2)
AICSIM_MATH(Log10)
AICSIM_MATH(Round)
AICSIM_MATH(Sigmoid)
AICSIM_MATH(Sign)
AICSIM_MATH(Sin)
AICSIM_MATH(Sinh)
AICSIM_MATH(Tan)
AICSIM_MATH(Tanh)
AICSIM_MATH(Trunc)

}  // namespace AscendC

#undef AICSIM_MATH
