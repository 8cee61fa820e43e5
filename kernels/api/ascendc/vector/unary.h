// Elementwise functions of one tensor.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/vector/calls.h"

namespace AscendC {

template <class T>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kAbs, dst, src, {}, {count});
}
template <class T, bool isSetMask = true>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
         aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kAbs, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kRelu, dst, src, {}, {count});
}
template <class T, bool isSetMask = true>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kRelu, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kNot, dst, src, {}, {count});
}
template <class T, bool isSetMask = true>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
         aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kNot, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams});
}

template <class T, const ExpConfig& config = DEFAULT_EXP_CONFIG>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kExp, dst, src, {}, {count},
             aicsim::ValueOf(config).keeps_subnormals());
}
template <class T, bool isSetMask = true, const ExpConfig& config = DEFAULT_EXP_CONFIG>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
         aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kExp, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams},
             aicsim::ValueOf(config).keeps_subnormals());
}

template <class T, const LnConfig& config = DEFAULT_LN_CONFIG>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kLn, dst, src, {}, {count}, aicsim::ValueOf(config).keeps_subnormals());
}
template <class T, bool isSetMask = true, const LnConfig& config = DEFAULT_LN_CONFIG>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
        aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kLn, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams},
             aicsim::ValueOf(config).keeps_subnormals());
}

template <class T, const SqrtConfig& config = DEFAULT_SQRT_CONFIG>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kSqrt, dst, src, {}, {count},
             aicsim::ValueOf(config).keeps_subnormals());
}
template <class T, bool isSetMask = true, const SqrtConfig& config = DEFAULT_SQRT_CONFIG>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kSqrt, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams},
             aicsim::ValueOf(config).keeps_subnormals());
}

template <class T, const RsqrtConfig& config = DEFAULT_RSQRT_CONFIG>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kRsqrt, dst, src, {}, {count},
             aicsim::ValueOf(config).keeps_subnormals());
}
template <class T, bool isSetMask = true, const RsqrtConfig& config = DEFAULT_RSQRT_CONFIG>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
           aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kRsqrt, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams},
             aicsim::ValueOf(config).keeps_subnormals());
}

template <class T, const ReciprocalConfig& config = DEFAULT_RECIPROCAL_CONFIG>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count) {
  aiv::Apply(aiv::Function::kReciprocal, dst, src, {}, {count},
             aicsim::ValueOf(config).keeps_subnormals());
}
template <class T, bool isSetMask = true,
          const ReciprocalConfig& config = DEFAULT_RECIPROCAL_CONFIG>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
                aiv::RepeatTime repeatTime, const UnaryRepeatParams& repeatParams) {
  aiv::Apply(aiv::Function::kReciprocal, dst, src, {}, {mask, isSetMask, repeatTime, repeatParams},
             aicsim::ValueOf(config).keeps_subnormals());
}

// Only on 3510.
template <class T>
void Neg(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  aiv::Apply(aiv::Function::kNeg, dst, src, {}, {count});
}

}  // namespace AscendC
