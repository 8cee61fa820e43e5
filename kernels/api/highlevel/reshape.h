// Broadcasting, padding and making index tensors.
#pragma once

#include "kernels/api/ascendc/init_output.h"
#include "kernels/api/highlevel/temporary.h"
#include "kernels/api/highlevel/tiling_data.h"

namespace AscendC {

struct PadParams {
  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
  int32_t padValue = 0;
};

struct UnPadParams {
  uint16_t leftPad = 0;  // Has no effect.
  uint16_t rightPad = 0;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

void BroadcastTo(Tensor dst, Tensor src, const uint32_t* dst_shape, const uint32_t* src_shape,
                 int rank, int axis, const Temporary&);
void PadRows(Tensor dst, Tensor src, const AscendC::PadParams&, const Source& fill,
             const AscendC::tiling::PadTiling&, const Temporary&);
void UnpadRows(Tensor dst, Tensor src, const AscendC::UnPadParams&,
               const AscendC::tiling::UnPadTiling&, const Temporary&);
void FillProgression(Tensor dst, const Source& first, const Source& step, int32_t count);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[],
               const uint32_t srcShape[], const LocalTensor<uint8_t>& sharedTmpBuffer) {
  static_assert(dim <= 2 && axis >= 0 && axis < dim, "Broadcast takes one or two axes");
  aiv::BroadcastTo(dst, src, dstShape, srcShape, dim, axis, {sharedTmpBuffer});
}
template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[],
               const uint32_t srcShape[]) {
  static_assert(dim <= 2 && axis >= 0 && axis < dim, "Broadcast takes one or two axes");
  aiv::BroadcastTo(dst, src, dstShape, srcShape, dim, axis, {});
}

template <class T, int32_t dim, int32_t axis, bool isReuseSource = false, class... Rest>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  Broadcast<T, dim, axis>(dst, src, rest...);
}

template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& padParams,
         const LocalTensor<uint8_t>& sharedTmpBuffer, const tiling::PadTiling& tiling) {
  aiv::PadRows(dst, src, padParams, aiv::Scalar(static_cast<PrimT<T>>(padParams.padValue)), tiling,
               {sharedTmpBuffer});
}
template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& padParams,
         const tiling::PadTiling& tiling) {
  aiv::PadRows(dst, src, padParams, aiv::Scalar(static_cast<PrimT<T>>(padParams.padValue)), tiling,
               {});
}

template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& unPadParams,
           const LocalTensor<uint8_t>& sharedTmpBuffer, const tiling::UnPadTiling& tiling) {
  aiv::UnpadRows(dst, src, unPadParams, tiling, {sharedTmpBuffer});
}
template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& unPadParams,
           const tiling::UnPadTiling& tiling) {
  aiv::UnpadRows(dst, src, unPadParams, tiling, {});
}

template <class T>
void Arange(const LocalTensor<T>& dst, PrimT<T> firstValue, PrimT<T> diffValue, int32_t count) {
  aiv::FillProgression(dst, aiv::Scalar(firstValue), aiv::Scalar(diffValue), count);
}
template <class T>
void ArithProgression(const LocalTensor<T>& dst, PrimT<T> firstValue, PrimT<T> diffValue,
                      int32_t count) {
  Arange(dst, firstValue, diffValue, count);
}

// The kernel must wait for MTE3 before it uses the stack buffer again, as in a second call.
template <class T>
void Fill(const GlobalTensor<T>& gmWorkspaceAddr, uint64_t size, PrimT<T> value) {
  if (aicsim::core::Target().core == aicsim::isa::CoreKind::kCube) return;
  aicsim::ascendc::FillGlobal<T>(gmWorkspaceAddr, size, value,
                                 MAX_REPEAT_TIMES * ONE_REPEAT_BYTE_SIZE);
  aicsim::core::Barrier(aicsim::isa::Pipe::kMte3);
}
template <class T>
void InitGlobalMemory(const GlobalTensor<T>& gmWorkspaceAddr, uint64_t size, PrimT<T> value) {
  Fill(gmWorkspaceAddr, size, value);
}

}  // namespace AscendC
