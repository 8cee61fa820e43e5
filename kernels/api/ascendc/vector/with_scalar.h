// Elementwise functions of a tensor and a scalar.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/vector/calls.h"

namespace AscendC {

// On 3510 the scalar may come first, or be the first element of a tensor; and only 3510 has Subs,
// Divs, Ands, Ors and MulsCast. `T` is there for callers that name it: the type follows from dst.

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Adds(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kAdds, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Adds(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAdds, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Subs(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kSubs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Subs(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kSubs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Muls(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kMuls, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Muls(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMuls, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, class Source = BinaryDefaultType,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void MulsCast(const LocalTensor<U>& dst, aiv::Either<float> src0, aiv::Either<float> src1,
              uint32_t count) {
  aiv::Apply(aiv::Function::kMulsCast, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Divs(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kDivs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Divs(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kDivs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Maxs(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kMaxs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Maxs(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMaxs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Mins(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kMins, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Mins(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMins, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Ands(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kAnds, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Ands(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAnds, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Ors(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, int32_t count) {
  aiv::Apply(aiv::Function::kOrs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0), {count, isSetMask});
}
template <class T = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, class U>
void Ors(const LocalTensor<U>& dst, aiv::Either<U> src0, aiv::Either<U> src1, aiv::Mask mask,
         aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kOrs, dst, src0.At(0, aicsim::ValueOf(config), src1),
             src1.At(1, aicsim::ValueOf(config), src0),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, bool isSetMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
               int32_t count) {
  aiv::Apply(aiv::Function::kLeakyRelu, dst, src, aiv::Scalar(scalarValue), {count, isSetMask});
}
template <class T, bool isSetMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
               aiv::Mask mask, aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kLeakyRelu, dst, src, aiv::Scalar(scalarValue),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, bool isSetMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
               int32_t count) {
  aiv::Apply(aiv::Function::kShiftLeft, dst, src, aiv::Scalar(scalarValue), {count, isSetMask});
}
template <class T, bool isSetMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
               aiv::Mask mask, aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kShiftLeft, dst, src, aiv::Scalar(scalarValue),
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
                int32_t count) {
  aiv::Apply(aiv::Function::kShiftRight, dst, src, aiv::Scalar(scalarValue), {count, isSetMask});
}
template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
                aiv::Mask mask, aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams,
                bool roundEn = false) {
  using enum aiv::Function;
  aiv::Apply(roundEn && std::is_signed_v<PrimT<T>> ? kShiftRightRounded : kShiftRight, dst, src,
             aiv::Scalar(scalarValue), {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, class U>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const PrimT<U>& scalarValue,
          int32_t count) {
  aiv::Apply(aiv::Function::kAxpy, dst, src, aiv::Scalar(scalarValue), {count});
}
template <class T, class U, bool isSetMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const PrimT<U>& scalarValue,
          aiv::Mask mask, aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAxpy, dst, src, aiv::Scalar(scalarValue),
             {mask, isSetMask, repeatTime, repeatParams});
}

}  // namespace AscendC
