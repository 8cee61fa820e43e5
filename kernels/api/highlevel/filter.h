// Choosing elements by a mask tensor.
#pragma once

#include "kernels/api/highlevel/temporary.h"

namespace AscendC {

inline constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1;
inline constexpr uint32_t DROPOUT_MODE_BYTE_ALIGN = 2;
inline constexpr uint32_t DROPOUT_MODE_BIT_ALIGN = 3;
inline constexpr uint32_t DROPOUT_MODE_BIT_MISALIGN = 4;

struct DropOutShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};
using SelectWithBytesMaskShapeInfo = DropOutShapeInfo;

}  // namespace AscendC

namespace aicsim::ascendc::vector {

void SelectByBytes(Tensor dst, Tensor src, const Source& scalar, Tensor mask,
                   bool zero_takes_tensor, const AscendC::DropOutShapeInfo&, const Temporary&);
void Drop(Tensor dst, Tensor src, Tensor mask, float keep_probability, uint32_t mode,
          const AscendC::DropOutShapeInfo&, const Temporary&);
void PrepareDropByBits(const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

// Where the mask is zero it takes src0, and elsewhere src1.
template <class T, class U, bool isReuseMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, PrimT<T> src1,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer,
            const SelectWithBytesMaskShapeInfo& info) {
  aiv::SelectByBytes(dst, src0, aiv::Scalar(src1), mask, true, info,
                     {sharedTmpBuffer, isReuseMask});
}
template <class T, class U, bool isReuseMask = true>
void Select(const LocalTensor<T>& dst, PrimT<T> src0, const LocalTensor<T>& src1,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer,
            const SelectWithBytesMaskShapeInfo& info) {
  aiv::SelectByBytes(dst, src1, aiv::Scalar(src0), mask, false, info,
                     {sharedTmpBuffer, isReuseMask});
}
template <class T, class U, bool isReuseMask = true, class Src0, class Src1>
void SelectWithBytesMask(const LocalTensor<T>& dst, const Src0& src0, const Src1& src1,
                         const LocalTensor<U>& mask, const LocalTensor<uint8_t>& sharedTmpBuffer,
                         const SelectWithBytesMaskShapeInfo& info) {
  Select<T, U, isReuseMask>(dst, src0, src1, mask, sharedTmpBuffer, info);
}

template <class T>
void DropOutBitModeInit(const LocalTensor<T>& sharedTmpBuffer) {
  aiv::PrepareDropByBits({sharedTmpBuffer});
}
inline void DropOutBitModeInit() { aiv::PrepareDropByBits({}); }

template <class T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             const LocalTensor<uint8_t>& sharedTmpBuffer, float keepProb,
             const DropOutShapeInfo& info) {
  aiv::Drop(dst, src, mask, keepProb, dropOutMode, info, {sharedTmpBuffer});
}
template <class T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             float keepProb, const DropOutShapeInfo& info) {
  aiv::Drop(dst, src, mask, keepProb, dropOutMode, info, {});
}

}  // namespace AscendC
