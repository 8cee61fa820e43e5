// Integer arithmetic for kernels, on numbers that are not negative.
#pragma once

#include "kernel_operator.h"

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
