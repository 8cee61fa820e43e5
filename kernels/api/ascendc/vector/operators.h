// `dst = a + b` and its kin, over the whole of dst. A comparison covers the whole of its sources.
#pragma once

#include "kernels/api/ascendc/vector/compare_select.h"

namespace aicsim::ascendc::vector {

template <class T>
struct Expression {
  Function function;
  AscendC::LocalTensor<T> left;
  AscendC::LocalTensor<T> right;

  void AssignTo(const AscendC::LocalTensor<T>& dst) const {
    // On 2201, And and Or count 16-bit elements, whatever the type.
    const bool bitwise = function == Function::kAnd || function == Function::kOr;
    if (bitwise && sizeof(AscendC::PrimT<T>) == 4) {
      const auto halves = [](const auto& tensor) {
        return tensor.template ReinterpretCast<uint16_t>();
      };
      Apply(function, halves(dst), halves(left), halves(right), {halves(dst).GetSize()});
    } else {
      Apply(function, dst, left, right, {dst.GetSize()});
    }
  }
};

template <class T>
struct Comparison {
  AscendC::CMPMODE mode;
  AscendC::LocalTensor<T> left;
  AscendC::LocalTensor<T> right;

  template <class U>
  void AssignTo(const AscendC::LocalTensor<U>& dst) const {
    CompareInto(dst, left, right, mode, {left.GetSize()});
  }
};

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
aiv::Expression<T> operator+(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {aiv::Function::kAdd, a, b};
}
template <class T>
aiv::Expression<T> operator-(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {aiv::Function::kSub, a, b};
}
template <class T>
aiv::Expression<T> operator*(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {aiv::Function::kMul, a, b};
}
template <class T>
aiv::Expression<T> operator/(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {aiv::Function::kDiv, a, b};
}
template <class T>
aiv::Expression<T> operator&(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {aiv::Function::kAnd, a, b};
}
template <class T>
aiv::Expression<T> operator|(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {aiv::Function::kOr, a, b};
}

template <class T>
aiv::Comparison<T> operator<(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {CMPMODE::LT, a, b};
}
template <class T>
aiv::Comparison<T> operator>(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {CMPMODE::GT, a, b};
}
template <class T>
aiv::Comparison<T> operator==(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {CMPMODE::EQ, a, b};
}
template <class T>
aiv::Comparison<T> operator!=(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {CMPMODE::NE, a, b};
}
template <class T>
aiv::Comparison<T> operator<=(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {CMPMODE::LE, a, b};
}
template <class T>
aiv::Comparison<T> operator>=(const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return {CMPMODE::GE, a, b};
}

}  // namespace AscendC
