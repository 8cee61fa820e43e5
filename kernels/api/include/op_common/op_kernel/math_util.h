// Integer arithmetic for kernels, on numbers that are not negative.
#pragma once

#include <cstdint>

// Tilings include this too, and have names of their own that the kernels' API would clash with.
#ifndef AICSIM_OPERATOR_HOST
#include "kernel_operator.h"
#endif

namespace Ops::Base {

template <class T>
__aicore__ inline T FloorDiv(T a, T b) {
  return a / b;
}

template <class T>
__aicore__ inline T CeilDiv(T a, T b) {
  return FloorDiv<uint64_t>(uint64_t(a) + b - 1, b);
}

template <class T>
__aicore__ inline T FloorAlign(T a, T b) {
  return FloorDiv(a, b) * b;
}

template <class T>
__aicore__ inline T CeilAlign(T a, T b) {
  return CeilDiv(a, b) * b;
}

}  // namespace Ops::Base
