// Conversions between element types.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

void Convert(Tensor dst, Tensor src, AscendC::RoundMode, const Walk&, bool is_truncate = false);
// `src1` is there only for AddDeqRelu.
void Dequantize(const char* name, Tensor dst, Tensor src0, Tensor src1, const Walk&,
                bool per_lane = false, bool high_half = false);
void SetQuantWords(Tensor words, const AscendC::VdeqInfo&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode,
          uint32_t count) {
  aiv::Convert(dst, src, roundMode, {count});
}
template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Convert(dst, src, roundMode, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, RoundMode roundMode>
void Truncate(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  aiv::Convert(dst, src, roundMode, {count}, true);
}

void SetDeqScale(half scale);
void SetDeqScale(float scale, int16_t offset, bool signMode);
template <class T>
void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& vdeqInfo) {
  aiv::SetQuantWords(vdeq, vdeqInfo);
}

template <class T, class U, bool isVecDeq = true, bool halfBlock = true>
void CastDequant(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {
  aiv::Dequantize("CastDequant", dst, src, {}, {count}, isVecDeq, halfBlock);
}
template <class T, class U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true>
void CastDequant(const LocalTensor<T>& dst, const LocalTensor<U>& src, aiv::Mask mask,
                 aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Dequantize("CastDequant", dst, src, {}, {mask, isSetMask, repeatTime, repeatParams},
                  isVecDeq, halfBlock);
}

template <class T, class U, bool isVecDeq = true, bool halfBlock = true>
void CastDeq(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {
  CastDequant<T, U, isVecDeq, halfBlock>(dst, src, count);
}
template <class T, class U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true>
void CastDeq(const LocalTensor<T>& dst, const LocalTensor<U>& src, aiv::Mask mask,
             aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  CastDequant<T, U, isSetMask, isVecDeq, halfBlock>(dst, src, mask, repeatTime, repeatParams);
}

template <class T, class U>
void AddDeqRelu(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                int32_t count) {
  aiv::Dequantize("AddDeqRelu", dst, src0, src1, {count});
}
template <class T, class U, bool isSetMask = true>
void AddDeqRelu(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                aiv::Mask mask, aiv::RepeatTime repeatTime,
                const BinaryRepeatParams& repeatParams) {
  aiv::Dequantize("AddDeqRelu", dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}
template <bool isSetMask>
void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0,
                const LocalTensor<int32_t>& src1, aiv::Mask mask, aiv::RepeatTime repeatTime,
                const BinaryRepeatParams& repeatParams) {
  AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams);
}

}  // namespace AscendC
