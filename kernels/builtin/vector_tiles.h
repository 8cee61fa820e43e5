// Ascend C steps that the vector built-ins share: a tile's way in from GM, and back out.
#pragma once

#include "isa/arithmetic.h"
#include "isa/element_type.h"
#include "kernel_operator.h"

namespace aicsim::builtin {

using InQueue = AscendC::TQue<AscendC::TPosition::VECIN, 1>;
using OutQueue = AscendC::TQue<AscendC::TPosition::VECOUT, 1>;
using Scratch = AscendC::TBuf<AscendC::TPosition::VECCALC>;

template <class T>
inline constexpr bool kIsF32 = AscendC::IsSameType<T, float>::value;

template <class T>
__aicore__ inline AscendC::GlobalTensor<T> Global(GM_ADDR address, uint64_t count) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address), count);
  return tensor;
}

// Calls step(offset, count) for each tile in this block's share of `n` elements. Shares start on
// 512-byte boundaries, where GM is fastest.
template <class T, class Step>
__aicore__ inline void ForEachTile(uint64_t n, uint32_t tile, Step step) {
  const uint64_t share = RoundUp(CeilDiv(n, AscendC::GetBlockNum()), 512 / sizeof(T));
  const uint64_t begin = share * AscendC::GetBlockIdx();
  const uint64_t end = begin + share < n ? begin + share : n;
  for (uint64_t offset = begin; offset < end; offset += tile) {
    step(offset, static_cast<uint32_t>(end - offset < tile ? end - offset : tile));
  }
}

// DataCopy moves whole 32-byte blocks, so a ragged tail takes DataCopyPad.
template <class T>
__aicore__ inline void CopyIn(InQueue& queue, const AscendC::GlobalTensor<T>& from,
                              uint32_t count) {
  const AscendC::LocalTensor<T> local = queue.AllocTensor<T>();
  const uint32_t bytes = count * sizeof(T);
  if (bytes % 32 == 0) {
    AscendC::DataCopy(local, from, count);
  } else {
    AscendC::DataCopyPad(local, from, AscendC::DataCopyExtParams{1, bytes, 0, 0, 0},
                         AscendC::DataCopyPadExtParams<T>{});
  }
  queue.EnQue(local);
}

template <class T>
__aicore__ inline void CopyOut(const AscendC::GlobalTensor<T>& to, OutQueue& queue,
                               uint32_t count) {
  AscendC::LocalTensor<T> local = queue.DeQue<T>();
  const uint32_t bytes = count * sizeof(T);
  if (bytes % 32 == 0) {
    AscendC::DataCopy(to, local, count);
  } else {
    AscendC::DataCopyPad(to, local, AscendC::DataCopyExtParams{1, bytes, 0, 0, 0});
  }
  queue.FreeTensor(local);
}

// Takes the queue's next tile as f32.
template <class T>
__aicore__ inline void TakeAsFloats(const AscendC::LocalTensor<float>& to, InQueue& queue,
                                    uint32_t count) {
  AscendC::LocalTensor<T> tile = queue.DeQue<T>();
  if constexpr (kIsF32<T>) {
    AscendC::Muls(to, tile, 1.0f, count);
  } else {
    AscendC::Cast(to, tile, AscendC::RoundMode::CAST_NONE, count);
  }
  AscendC::PipeBarrier<PIPE_V>();
  queue.FreeTensor(tile);
}

// Rounds f32 values into the queue's next tile.
template <class T>
__aicore__ inline void PutRounded(OutQueue& queue, const AscendC::LocalTensor<float>& from,
                                  uint32_t count) {
  const AscendC::LocalTensor<T> tile = queue.AllocTensor<T>();
  AscendC::PipeBarrier<PIPE_V>();
  if constexpr (kIsF32<T>) {
    AscendC::Muls(tile, from, 1.0f, count);
  } else {
    AscendC::Cast(tile, from, AscendC::RoundMode::CAST_RINT, count);
  }
  AscendC::PipeBarrier<PIPE_V>();
  queue.EnQue(tile);
}

}  // namespace aicsim::builtin
