// The vendor's exact signatures, for code that takes a function's address. A call cannot deduce
// `Void`, so it never chooses one of these.
#pragma once

#include "kernels/api/ascendc/vector/binary.h"
#include "kernels/api/ascendc/vector/fill.h"
#include "kernels/api/ascendc/vector/unary.h"
#include "kernels/api/ascendc/vector/with_scalar.h"

#define AICSIM_UNARY(Name)                                                                \
  template <class T, class Void>                                                          \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const int32_t& count) { \
    Name(dst, src, count);                                                                \
  }                                                                                       \
  template <class T, bool isSetMask = true, class Void>                                   \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint64_t mask,          \
            uint8_t repeatTime, const UnaryRepeatParams& repeatParams) {                  \
    Name<T, isSetMask>(dst, src, mask, repeatTime, repeatParams);                         \
  }

#define AICSIM_BINARY(Name)                                                                    \
  template <class T, class Void>                                                               \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
            const int32_t& count) {                                                            \
    Name(dst, src0, src1, count);                                                              \
  }                                                                                            \
  template <class T, bool isSetMask = true, class Void>                                        \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
            uint64_t mask, uint8_t repeatTime, const BinaryRepeatParams& repeatParams) {       \
    Name<T, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams);                       \
  }

#define AICSIM_WITH_SCALAR(Name)                                                        \
  template <class T, bool isSetMask = true, class Void>                                 \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const T& scalarValue, \
            const int32_t& count) {                                                     \
    Name<T, isSetMask>(dst, src, scalarValue, count);                                   \
  }                                                                                     \
  template <class T, bool isSetMask = true, class Void>                                 \
  Void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const T& scalarValue, \
            uint64_t mask, uint8_t repeatTime, const UnaryRepeatParams& repeatParams) { \
    Name<T, isSetMask>(dst, src, scalarValue, mask, repeatTime, repeatParams);          \
  }

namespace AscendC {

AICSIM_UNARY(Abs)
AICSIM_UNARY(Exp)
AICSIM_UNARY(Ln)
AICSIM_UNARY(Not)
AICSIM_UNARY(Reciprocal)
AICSIM_UNARY(Relu)
AICSIM_UNARY(Rsqrt)
AICSIM_UNARY(Sqrt)

AICSIM_BINARY(Add)
AICSIM_BINARY(Sub)
AICSIM_BINARY(Mul)
AICSIM_BINARY(Div)
AICSIM_BINARY(Max)
AICSIM_BINARY(Min)
AICSIM_BINARY(And)
AICSIM_BINARY(Or)
AICSIM_BINARY(AddRelu)
AICSIM_BINARY(SubRelu)
AICSIM_BINARY(FusedMulAdd)

AICSIM_WITH_SCALAR(Adds)
AICSIM_WITH_SCALAR(Muls)
AICSIM_WITH_SCALAR(Maxs)
AICSIM_WITH_SCALAR(Mins)
AICSIM_WITH_SCALAR(LeakyRelu)
AICSIM_WITH_SCALAR(ShiftLeft)
AICSIM_WITH_SCALAR(ShiftRight)

template <class T, class U, class Void>
Void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const U& scalarValue,
          const int32_t& count) {
  Axpy(dst, src, scalarValue, count);
}

template <class T, class Void>
Void Duplicate(const LocalTensor<T>& dst, const T& scalarValue, const int32_t& count) {
  Duplicate(dst, scalarValue, count);
}

}  // namespace AscendC

#undef AICSIM_UNARY
#undef AICSIM_BINARY
#undef AICSIM_WITH_SCALAR
