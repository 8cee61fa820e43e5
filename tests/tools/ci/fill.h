#pragma once

#include "kernel_operator.h"

__aicore__ inline void Fill(AscendC::LocalTensor<float> tile) {
  AscendC::Duplicate(tile, 2.0f, 64);  // WRITE
}
