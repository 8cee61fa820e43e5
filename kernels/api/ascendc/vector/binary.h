// Elementwise functions of two tensors.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/vector/calls.h"

namespace AscendC {

template <class T>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kAdd, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAdd, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kSub, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kSub, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kMul, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMul, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, const DivConfig& config = DEFAULT_DIV_CONFIG>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kDiv, dst, src0, src1, {count},
             aicsim::ValueOf(config).keeps_subnormals());
}
template <class T, bool isSetMask = true, const DivConfig& config = DEFAULT_DIV_CONFIG>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kDiv, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams},
             aicsim::ValueOf(config).keeps_subnormals());
}

template <class T>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kMax, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMax, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kMin, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMin, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         int32_t count) {
  aiv::Apply(aiv::Function::kAnd, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAnd, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
        int32_t count) {
  aiv::Apply(aiv::Function::kOr, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
        aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kOr, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void AddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             int32_t count) {
  aiv::Apply(aiv::Function::kAddRelu, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void AddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAddRelu, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void SubRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             int32_t count) {
  aiv::Apply(aiv::Function::kSubRelu, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void SubRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kSubRelu, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void FusedMulAdd(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                 int32_t count) {
  aiv::Apply(aiv::Function::kFusedMulAdd, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void FusedMulAdd(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                 aiv::Mask mask, aiv::RepeatTime repeatTime,
                 const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kFusedMulAdd, dst, src0, src1,
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void MulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                int32_t count) {
  aiv::Apply(aiv::Function::kMulAddRelu, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void MulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                aiv::Mask mask, aiv::RepeatTime repeatTime,
                const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMulAddRelu, dst, src0, src1,
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void FusedMulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                     const LocalTensor<T>& src1, int32_t count) {
  aiv::Apply(aiv::Function::kMulAddRelu, dst, src0, src1, {count});
}
template <class T, bool isSetMask = true>
void FusedMulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                     const LocalTensor<T>& src1, aiv::Mask mask, aiv::RepeatTime repeatTime,
                     const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMulAddRelu, dst, src0, src1,
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, class U>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
               int32_t count) {
  aiv::Apply(aiv::Function::kMulAddDst, dst, src0, src1, {count});
}
template <class T, class U, bool isSetMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
               aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMulAddDst, dst, src0, src1,
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, class U>
void AddReluCast(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                 uint32_t count) {
  aiv::Apply(aiv::Function::kAddReluCast, dst, src0, src1, {count});
}
template <class T, class U, bool isSetMask = true>
void AddReluCast(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                 aiv::Mask mask, aiv::RepeatTime repeatTime,
                 const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAddReluCast, dst, src0, src1,
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, class U>
void SubReluCast(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                 uint32_t count) {
  aiv::Apply(aiv::Function::kSubReluCast, dst, src0, src1, {count});
}
template <class T, class U, bool isSetMask = true>
void SubReluCast(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                 aiv::Mask mask, aiv::RepeatTime repeatTime,
                 const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kSubReluCast, dst, src0, src1,
             {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, class U>
void MulCast(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
             uint32_t count) {
  aiv::Apply(aiv::Function::kMulCast, dst, src0, src1, {count});
}
template <class T, class U, bool isSetMask = true>
void MulCast(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
             aiv::Mask mask, aiv::RepeatTime repeatTime, const BinaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kMulCast, dst, src0, src1, {mask, isSetMask, repeatTime, repeatParams});
}

// Only 3510 has the rest.

template <class T>
void Prelu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           uint32_t count) {
  aiv::Apply(aiv::Function::kPrelu, dst, src0, src1, {count});
}

template <class T>
void AbsSub(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
            uint32_t count) {
  aiv::Apply(aiv::Function::kAbsSub, dst, src0, src1, {count});
}

template <class T, class U>
void ExpSub(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
            uint32_t count) {
  aiv::Apply(aiv::Function::kExpSub, dst, src0, src1, {count});
}

template <class T, class U>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1,
               int32_t count) {
  aiv::Apply(aiv::Function::kShiftLeft, dst, src0, src1, {count});
}

template <class T, class U>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1,
                int32_t count) {
  aiv::Apply(aiv::Function::kShiftRight, dst, src0, src1, {count});
}

}  // namespace AscendC
