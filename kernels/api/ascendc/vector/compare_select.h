// Making masks of one bit for each element, and choosing by them.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

// Without `dst`, the bits go to the compare mask register.
void CompareInto(Tensor dst, const Source& src0, const Source& src1, AscendC::CMPMODE, const Walk&);
// Whichever of `bits` and `src1` is missing comes from the compare mask register.
void SelectInto(Tensor dst, Tensor bits, const Source& src0, const Source& src1, AscendC::SELMODE,
                const Walk&);

// Of two tensors, VSEL_TENSOR_SCALAR_MODE takes the first element of the one that `config` names.
template <class T>
void SelectInto(Tensor dst, Tensor bits, const TensorOrScalar<T>& src0,
                const TensorOrScalar<T>& src1, const AscendC::BinaryConfig& config,
                AscendC::SELMODE mode, const Walk& walk) {
  const bool one_is_scalar = mode == AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE;
  SelectInto(dst, bits, one_is_scalar ? src0.At(0, config, src1) : src0.source(),
             one_is_scalar ? src1.At(1, config, src0) : src1.source(), mode, walk);
}

void ReadCompareMask(Tensor dst);
void WriteCompareMask(Tensor src);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, class U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             CMPMODE cmpMode, uint32_t count) {
  aiv::CompareInto(dst, src0, src1, cmpMode, {count});
}
template <class T, class U, bool isSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             CMPMODE cmpMode, aiv::Mask mask, aiv::RepeatTime repeatTime,
             const BinaryRepeatParams& repeatParams) {
  aiv::CompareInto(dst, src0, src1, cmpMode, {mask, isSetMask, repeatTime, repeatParams});
}
template <class T, bool isSetMask = true>
void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             aiv::Mask mask, const BinaryRepeatParams& repeatParams) {
  aiv::CompareInto({}, src0, src1, cmpMode, {mask, isSetMask, 1, repeatParams});
}

template <class T, class U>
void Compares(const LocalTensor<U>& dst, const LocalTensor<T>& src0, PrimT<T> src1Scalar,
              CMPMODE cmpMode, uint32_t count) {
  aiv::CompareInto(dst, src0, aiv::Scalar(src1Scalar), cmpMode, {count});
}
template <class T, class U, bool isSetMask = true>
void Compares(const LocalTensor<U>& dst, const LocalTensor<T>& src0, PrimT<T> src1Scalar,
              CMPMODE cmpMode, aiv::Mask mask, aiv::RepeatTime repeatTime,
              const UnaryRepeatParams& repeatParams) {
  aiv::CompareInto(dst, src0, aiv::Scalar(src1Scalar), cmpMode,
                   {mask, isSetMask, repeatTime, repeatParams});
}

// On 3510 the scalar may come first, or be the first element of a tensor.
template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T, class U>
void Compares(const LocalTensor<U>& dst, aiv::Either<T> src0, const LocalTensor<T>& src1,
              CMPMODE cmpMode, uint32_t count) {
  aiv::CompareInto(dst, src0.At(0, aicsim::ValueOf(config), src1),
                   aiv::Either<T>(src1).At(1, aicsim::ValueOf(config), src0), cmpMode, {count});
}
template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T, class U>
void Compares(const LocalTensor<U>& dst, aiv::Either<T> src0, const LocalTensor<T>& src1,
              CMPMODE cmpMode, aiv::Mask mask, aiv::RepeatTime repeatTime,
              const UnaryRepeatParams& repeatParams) {
  aiv::CompareInto(dst, src0.At(0, aicsim::ValueOf(config), src1),
                   aiv::Either<T>(src1).At(1, aicsim::ValueOf(config), src0), cmpMode,
                   {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, class U>
void CompareScalar(const LocalTensor<U>& dst, const LocalTensor<T>& src0, PrimT<T> src1Scalar,
                   CMPMODE cmpMode, uint32_t count) {
  Compares(dst, src0, src1Scalar, cmpMode, count);
}
template <class T, class U, bool isSetMask = true>
void CompareScalar(const LocalTensor<U>& dst, const LocalTensor<T>& src0, PrimT<T> src1Scalar,
                   CMPMODE cmpMode, aiv::Mask mask, aiv::RepeatTime repeatTime,
                   const UnaryRepeatParams& repeatParams) {
  Compares<T, U, isSetMask>(dst, src0, src1Scalar, cmpMode, mask, repeatTime, repeatParams);
}

template <class T>
void GetCmpMask(const LocalTensor<T>& dst) {
  aiv::ReadCompareMask(dst);
}
template <class T>
void SetCmpMask(const LocalTensor<T>& src) {
  aiv::WriteCompareMask(src);
}

template <class = BinaryDefaultType, class U, const BinaryConfig& config = DEFAULT_BINARY_CONFIG,
          class T>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, aiv::Either<T> src0,
            aiv::Either<T> src1, SELMODE selMode, uint32_t count) {
  aiv::SelectInto(dst, selMask, src0, src1, aicsim::ValueOf(config), selMode, {count});
}
// The manual reserves isSetMask: this form always sets the mask.
template <class = BinaryDefaultType, class U, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class T>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, aiv::Either<T> src0,
            aiv::Either<T> src1, SELMODE selMode, aiv::Mask mask, aiv::RepeatTime repeatTime,
            const BinaryRepeatParams& repeatParams) {
  aiv::SelectInto(dst, selMask, src0, src1, aicsim::ValueOf(config), selMode,
                  {mask, true, repeatTime, repeatParams});
}

// These two follow SetCmpMask and SetVectorMask.
template <class T, SELMODE selMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
            aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::SelectInto(dst, {}, src0, src1, selMode,
                  {MASK_PLACEHOLDER, false, repeatTime, repeatParams});
}
template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0,
            aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::SelectInto(dst, selMask, src0, {}, SELMODE::VSEL_TENSOR_SCALAR_MODE,
                  {MASK_PLACEHOLDER, false, repeatTime, repeatParams});
}

}  // namespace AscendC
