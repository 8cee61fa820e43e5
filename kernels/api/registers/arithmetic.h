// The elementwise functions of AscendC::Reg.
#pragma once

#include "isa/vector/arithmetic.h"
#include "kernels/api/registers/tensor.h"

namespace aicsim::registers {

using isa::vector::Arithmetic;

// An Arithmetic, or an Opcode of its own, on elements of R.
template <class R, auto kMode, auto kWhat>
constexpr Operation Elementwise(Mask mask) {
  Operation operation = {Opcode::kArithmetic, kType<R>};
  if constexpr (std::is_same_v<decltype(kWhat), Opcode>) {
    operation.opcode = kWhat;
  } else {
    operation.mode = Code(kWhat);
  }
  operation.flags = FlagsOfZeroing<kMode>();
  return Masked(operation, mask);
}

template <auto kWhat, class R>
Source OldTarget(const R& target) {
  if constexpr (std::is_same_v<decltype(kWhat), Arithmetic>) {
    if constexpr (isa::vector::ReadsTarget(kWhat)) return SourceOf(target);
  }
  return kNoSource;
}

template <class R>
void RecordCarry(const char* call, Opcode opcode, Mask& carry, R& target, R& a, R& b, Mask carry_in,
                 Mask mask) {
  const Operation operation = {.opcode = opcode,
                               .type = kType<R>,
                               .sources = {a.reg[0].value, b.reg[0].value, carry_in.value}};
  core::Record(call, Masked(operation, mask), &target.reg[0].value, &carry.value);
}

template <class R>
void RecordCompare(const char* call, Operation operation, AscendC::CMPMODE mode, Mask& result, R& a,
                   Source b) {
  operation.mode = Code(mode);
  if constexpr (kForm<R>.wide()) {
    wide::Compare(call, operation, result.value, SourceOf(a), b);
  } else {
    operation.sources[0] = a.reg[0].value;
    operation.sources[1] = ValueOf(b);
    core::Record(call, operation, &result.value);
  }
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

#define AICSIM_UNARY(Name, what)                                                            \
  template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, face::TensorOf<T> U> \
  void Name(U& dstReg, U& srcReg, MaskReg mask) {                                           \
    face::Emit(#Name, face::Elementwise<U, mode, face::what>(mask), dstReg,                 \
               face::SourceOf(srcReg));                                                     \
  }
AICSIM_UNARY(Abs, Arithmetic::kAbs)
AICSIM_UNARY(Neg, Arithmetic::kNeg)
AICSIM_UNARY(Relu, Arithmetic::kRelu)
AICSIM_UNARY(Not, Arithmetic::kNot)
AICSIM_UNARY(Exp, Arithmetic::kExp)
AICSIM_UNARY(Sqrt, Arithmetic::kSqrt)
AICSIM_UNARY(Ln, Arithmetic::kLn)
AICSIM_UNARY(Log, Arithmetic::kLn)
AICSIM_UNARY(Log2, Opcode::kLog2)
AICSIM_UNARY(Log10, Opcode::kLog10)
#undef AICSIM_UNARY

#define AICSIM_BINARY(Name, what)                                                           \
  template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, face::TensorOf<T> U> \
  void Name(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {                              \
    face::Emit(#Name, face::Elementwise<U, mode, face::what>(mask), dstReg,                 \
               face::SourceOf(srcReg0), face::SourceOf(srcReg1),                            \
               face::OldTarget<face::what>(dstReg));                                        \
  }
AICSIM_BINARY(Sub, Arithmetic::kSub)
AICSIM_BINARY(Mul, Arithmetic::kMul)
AICSIM_BINARY(Div, Arithmetic::kDiv)
AICSIM_BINARY(And, Arithmetic::kAnd)
AICSIM_BINARY(Or, Arithmetic::kOr)
AICSIM_BINARY(Xor, Opcode::kXor)
AICSIM_BINARY(Prelu, Arithmetic::kPrelu)
AICSIM_BINARY(AbsSub, Arithmetic::kAbsSub)
AICSIM_BINARY(FusedAbsSub, Arithmetic::kAbsSub)
AICSIM_BINARY(MulAddDst, Arithmetic::kMulAddDst)
AICSIM_BINARY(Mula, Arithmetic::kMulAddDst)
AICSIM_BINARY(MulDstAdd, Arithmetic::kMulAdd)
AICSIM_BINARY(FusedMulDstAdd, Arithmetic::kMulAdd)
#undef AICSIM_BINARY

#define AICSIM_MERGING_BINARY(Name, what)                                                       \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,                 \
            face::TensorOf<T> U>                                                                \
  void Name(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {                                  \
    face::MergeByMoving<mode>(#Name, dstReg, mask, [&](U& target) {                             \
      face::Emit(#Name, face::Elementwise<U, MaskMergeMode::ZEROING, face::what>(mask), target, \
                 face::SourceOf(srcReg0), face::SourceOf(srcReg1));                             \
    });                                                                                         \
  }
AICSIM_MERGING_BINARY(Add, Arithmetic::kAdd)
AICSIM_MERGING_BINARY(Max, Arithmetic::kMax)
AICSIM_MERGING_BINARY(Min, Arithmetic::kMin)
#undef AICSIM_MERGING_BINARY

#define AICSIM_WITH_SCALAR(Name, what, scalar)                                                   \
  template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING,         \
            face::TensorOf<T> S>                                                                 \
  void Name(S& dstReg, S& srcReg, U scalarValue, MaskReg mask) {                                 \
    face::Emit(#Name, face::WithScalar<S>(face::Elementwise<S, mode, face::what>(mask), scalar), \
               dstReg, face::SourceOf(srcReg), face::kNoSource,                                  \
               face::OldTarget<face::what>(dstReg));                                             \
  }
AICSIM_WITH_SCALAR(Adds, Arithmetic::kAdd, scalarValue)
AICSIM_WITH_SCALAR(Muls, Arithmetic::kMul, scalarValue)
AICSIM_WITH_SCALAR(Maxs, Arithmetic::kMax, scalarValue)
AICSIM_WITH_SCALAR(Mins, Arithmetic::kMin, scalarValue)
AICSIM_WITH_SCALAR(LeakyRelu, Arithmetic::kPrelu, scalarValue)
AICSIM_WITH_SCALAR(Axpy, Arithmetic::kMulAddDst, scalarValue)
AICSIM_WITH_SCALAR(ShiftLefts, Arithmetic::kShiftLeft,
                   aicsim::registers::ShiftCount(face::kType<S>, scalarValue))
AICSIM_WITH_SCALAR(ShiftRights, Arithmetic::kShiftRight,
                   aicsim::registers::ShiftCount(face::kType<S>, scalarValue))
#undef AICSIM_WITH_SCALAR

#define AICSIM_SHIFT(Name)                                                                         \
  template <class T = DefaultType, class U = DefaultType,                                          \
            MaskMergeMode mode = MaskMergeMode::ZEROING, face::TensorOf<T> S, face::TensorOf<U> V> \
  void Name(S& dstReg, S& srcReg0, V& srcReg1, MaskReg mask) {                                     \
    face::Emit(#Name, face::Elementwise<S, mode, face::Arithmetic::k##Name>(mask), dstReg,         \
               face::SourceOf(srcReg0), face::SourceOf(srcReg1));                                  \
  }
AICSIM_SHIFT(ShiftLeft)
AICSIM_SHIFT(ShiftRight)
#undef AICSIM_SHIFT

#define AICSIM_CARRY_OUT(Name, opcode)                                                         \
  template <class T = DefaultType, face::TensorOf<T> U>                                        \
  void Name(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {                 \
    face::RecordCarry(#Name, face::Opcode::opcode, carry, dstReg, srcReg0, srcReg1, {}, mask); \
  }
AICSIM_CARRY_OUT(Add, kAddCarry)
AICSIM_CARRY_OUT(AddCarryOut, kAddCarry)
AICSIM_CARRY_OUT(Sub, kSubCarry)
AICSIM_CARRY_OUT(SubCarryOut, kSubCarry)
#undef AICSIM_CARRY_OUT

#define AICSIM_CARRY_IN(Name, opcode)                                                            \
  template <class T = DefaultType, face::TensorOf<T> U>                                          \
  void Name(MaskReg& carry, U& dstReg, U& srcReg0, U& srcReg1, MaskReg carrySrc, MaskReg mask) { \
    face::RecordCarry(#Name, face::Opcode::opcode, carry, dstReg, srcReg0, srcReg1, carrySrc,    \
                      mask);                                                                     \
  }
AICSIM_CARRY_IN(AddC, kAddCarry)
AICSIM_CARRY_IN(AddCarryOuts, kAddCarry)
AICSIM_CARRY_IN(SubC, kSubCarry)
AICSIM_CARRY_IN(SubCarryOuts, kSubCarry)
#undef AICSIM_CARRY_IN

template <class T = DefaultType, face::TensorOf<T> U>
void Mull(U& dstReg0, U& dstReg1, U& srcReg0, U& srcReg1, MaskReg mask) {
  const face::Operation operation = {.opcode = face::Opcode::kMull,
                                     .type = face::kType<U>,
                                     .sources = {srcReg0.reg[0].value, srcReg1.reg[0].value}};
  aicsim::core::Record("Mull", face::Masked(operation, mask), &dstReg0.reg[0].value,
                       &dstReg1.reg[0].value);
}

// The magnitudes of complex numbers.
template <class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,
          face::TensorOf<T> S, face::TensorOf<U> V>
  requires std::is_same_v<typename S::ActualT, typename V::ActualT::EleType>
void Abs(S& dstReg, V& srcReg, MaskReg mask) {
  face::wide::Convert("Abs", face::Elementwise<S, mode, face::Arithmetic::kAbs>(mask),
                      face::TargetOf(dstReg), face::SourceOf(srcReg));
}

template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, face::TensorOf<T> U>
void Compare(MaskReg& dst, U& srcReg0, U& srcReg1, MaskReg mask) {
  face::RecordCompare("Compare", face::Masked({face::Opcode::kCompare, face::kType<U>}, mask), mode,
                      dst, srcReg0, face::SourceOf(srcReg1));
}

#define AICSIM_COMPARE_SCALAR(Name)                                                            \
  template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, face::TensorOf<T> U, class S>   \
  void Name(MaskReg& dst, U& srcReg, S scalarValue, MaskReg mask) {                            \
    const auto operation = face::Masked({face::Opcode::kCompare, face::kType<U>}, mask);       \
    face::RecordCompare(#Name, face::WithScalar<U>(operation, scalarValue), mode, dst, srcReg, \
                        face::kNoSource);                                                      \
  }
AICSIM_COMPARE_SCALAR(Compares)
AICSIM_COMPARE_SCALAR(CompareScalar)
#undef AICSIM_COMPARE_SCALAR

}  // namespace AscendC::Reg
