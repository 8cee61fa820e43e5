// What the kernels on TQue share: a run of elements in through one queue, and out through another.
#pragma once

#include "kernel_operator.h"

namespace aicsim::validate {

using InQueue = AscendC::TQue<AscendC::TPosition::VECIN, 1>;
using OutQueue = AscendC::TQue<AscendC::TPosition::VECOUT, 1>;
using Scratch = AscendC::TBuf<AscendC::TPosition::VECCALC>;

inline constexpr uint8_t kDoubleBuffer = 2;

inline half* Halves(uint8_t* bytes) { return reinterpret_cast<half*>(bytes); }

template <class T>
__aicore__ inline AscendC::GlobalTensor<T> RunAt(__gm__ T* first, uint32_t count) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(first, count);
  return tensor;
}

template <class T>
__aicore__ inline AscendC::DataCopyParams OneBurst(uint32_t count) {
  return {1, static_cast<uint16_t>(count * sizeof(T)), 0, 0};
}

template <class T>
__aicore__ inline void CopyRun(const AscendC::LocalTensor<T>& dst, __gm__ T* src, uint32_t count) {
  AscendC::DataCopyPad(dst, RunAt(src, count), OneBurst<T>(count), {false, 0, 0, 0});
}

template <class T>
__aicore__ inline void CopyRun(__gm__ T* dst, const AscendC::LocalTensor<T>& src, uint32_t count) {
  AscendC::DataCopyPad(RunAt(dst, count), src, OneBurst<T>(count));
}

template <class T>
__aicore__ inline void Load(InQueue& queue, __gm__ T* src, uint32_t count) {
  const auto buffer = queue.AllocTensor<T>();
  CopyRun(buffer, src, count);
  queue.EnQue(buffer);
}

template <class T>
__aicore__ inline void Store(__gm__ T* dst, OutQueue& queue, uint32_t count) {
  const auto buffer = queue.DeQue<T>();
  CopyRun(dst, buffer, count);
  queue.FreeTensor(buffer);
}

// Calls compute(result, input) on the next buffer of each queue, and passes both on.
template <class Out, class In, class Compute>
__aicore__ inline void Transform(OutQueue& results, InQueue& inputs, const Compute& compute) {
  const auto input = inputs.DeQue<In>();
  const auto result = results.AllocTensor<Out>();
  compute(result, input);
  results.EnQue(result);
  inputs.FreeTensor(input);
}

}  // namespace aicsim::validate
