// Fills global memory with one value, through the stack buffer in UB.
#pragma once

#include <cstdint>

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/transfer/api.h"
#include "kernels/api/ascendc/vector/api.h"

namespace aicsim::ascendc {

// Returns with its copies still reading the stack buffer.
template <class T>
void FillGlobal(const AscendC::GlobalTensor<T>& gm, uint64_t size, T value,
                uint32_t bytes_per_copy) {
  using namespace AscendC;
  if (core::Target().core == isa::CoreKind::kCube) return;
  const uint32_t most = bytes_per_copy / sizeof(T);
  LocalTensor<T> pattern;
  PopStackBuffer<T, TPosition::LCM>(pattern);
  const uint32_t step = pattern.GetSize() < most ? pattern.GetSize() : most;
  Duplicate(pattern, value, static_cast<int32_t>(step));
  OrderPipes(HardEvent::V_MTE3);
  for (uint64_t done = 0; done < size; done += step) {
    const uint64_t count = size - done < step ? size - done : step;
    DataCopyPad(gm[done], pattern,
                DataCopyExtParams(1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0));
  }
}

}  // namespace aicsim::ascendc

namespace AscendC {

template <class T>
void InitOutput(GlobalTensor<T> gmWorkspaceAddr, uint32_t size, T value = 0) {
  if (aicsim::core::Target().core == aicsim::isa::CoreKind::kCube) return;
  aicsim::ascendc::FillGlobal(gmWorkspaceAddr, size, value, MAX_REPEAT_TIMES * ONE_BLK_SIZE);
  // The stack buffer is anyone's from here on.
  aicsim::ascendc::OrderPipes(HardEvent::MTE3_V);
}

}  // namespace AscendC
