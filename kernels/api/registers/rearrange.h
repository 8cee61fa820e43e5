// The functions of AscendC::Reg that fill registers and move elements among them.
#pragma once

#include "kernels/api/registers/tensor.h"

namespace aicsim::registers {

template <class R>
void EmitShuffle(const char* call, Opcode opcode, R& first, R& second, R a, R b) {
  static_assert(sizeof(typename R::ActualT) < 8 || kForm<R>.pair,
                "64-bit elements are interleaved only with RegTraitNumTwo");
  constexpr int kRegisters = kForm<R>.pair ? 2 : 1;
  for (int i = 0; i < kRegisters; ++i) {
    core::Record(call,
                 {.opcode = opcode,
                  .type = UnsignedOfBytes(sizeof(typename R::ActualT) / kRegisters),
                  .sources = {a.reg[i].value, b.reg[i].value}},
                 &first.reg[i].value, &second.reg[i].value);
  }
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

template <class T = DefaultType, class U, face::TensorOf<T> S>
void Duplicate(S& dstReg, U scalarValue) {
  face::Emit("Duplicate",
             face::WithScalar<S>({face::Opcode::kDuplicate, face::kWidth<S>}, scalarValue), dstReg);
}

template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U,
          face::TensorOf<T> S>
  requires(!face::Tensor<U>)
void Duplicate(S& dstReg, U scalarValue, MaskReg mask) {
  const auto operation =
      face::WithScalar<S>({face::Opcode::kDuplicate, face::kWidth<S>}, scalarValue);
  face::Emit("Duplicate", face::Masked(operation, mask, mode == MaskMergeMode::MERGING), dstReg);
}

template <class T = DefaultType, HighLowPart pos = HighLowPart::LOWEST,
          MaskMergeMode mode = MaskMergeMode::ZEROING, face::TensorOf<T> S>
void Duplicate(S& dstReg, S& srcReg, MaskReg mask) {
  const face::Operation operation = {
      .opcode = face::Opcode::kDuplicate, .type = face::kWidth<S>, .part = face::Code(pos)};
  face::Emit("Duplicate", face::Masked(operation, mask, mode == MaskMergeMode::MERGING), dstReg,
             face::kNoSource, face::SourceOf(srcReg));
}

template <class T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, class U,
          face::TensorOf<T> S>
void Arange(S& dstReg, U scalarValue) {
  static_assert(
      order == IndexOrder::INCREASE_ORDER || !face::kForm<S>.wide() || face::kForm<S>.pair,
      "64-bit elements decrease only with RegTraitNumTwo");
  face::Emit("Arange",
             {.opcode = face::Opcode::kArange,
              .type = face::kType<S>,
              .part = face::Code(order),
              .scalar = face::BitsOf(static_cast<typename S::ActualT>(scalarValue))},
             dstReg);
}

#define AICSIM_MOVE(Name)                                                                         \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING,                   \
            face::TensorOf<T> U>                                                                  \
  void Name(U& dstReg, U& srcReg, MaskReg mask) {                                                 \
    static_assert(mode == MaskMergeMode::MERGING, #Name " supports only MaskMergeMode::MERGING"); \
    face::Emit(#Name, face::Masked({face::Opcode::kMove, face::kWidth<U>}, mask, true), dstReg,   \
               face::SourceOf(srcReg));                                                           \
  }                                                                                               \
  template <class T = DefaultType, face::TensorOf<T> U>                                           \
  void Name(U& dstReg, U& srcReg) {                                                               \
    if constexpr (face::kForm<U>.wide()) {                                                        \
      dstReg = srcReg;                                                                            \
    } else {                                                                                      \
      face::Emit(#Name, {face::Opcode::kMove, face::kWidth<U>}, dstReg, face::SourceOf(srcReg));  \
    }                                                                                             \
  }
AICSIM_MOVE(Move)
AICSIM_MOVE(Copy)
#undef AICSIM_MOVE

template <class T = DefaultType, face::TensorOf<T> U>
void Select(U& dstReg, U& srcReg0, U& srcReg1, MaskReg mask) {
  face::Emit("Select", face::Masked({face::Opcode::kSelect, face::kWidth<U>}, mask), dstReg,
             face::SourceOf(srcReg0), face::SourceOf(srcReg1));
}

template <class T = DefaultType, face::TensorOf<T> U>
void Interleave(U& dstReg0, U& dstReg1, U& srcReg0, U& srcReg1) {
  face::EmitShuffle("Interleave", face::Opcode::kInterleave, dstReg0, dstReg1, srcReg0, srcReg1);
}

template <class T = DefaultType, face::TensorOf<T> U>
void DeInterleave(U& dstReg0, U& dstReg1, U& srcReg0, U& srcReg1) {
  face::EmitShuffle("DeInterleave", face::Opcode::kDeInterleave, dstReg0, dstReg1, srcReg0,
                    srcReg1);
}

template <class T = DefaultType, class U = DefaultType, face::TensorOf<T> S, face::TensorOf<U> V>
void Gather(S& dstReg, S& srcReg, V& indexReg) {
  static_assert(face::kWidth<S> == face::kType<V>, "indices are unsigned and as wide as elements");
  face::Emit("Gather", {face::Opcode::kPermute, face::kWidth<S>}, dstReg, face::SourceOf(srcReg),
             face::SourceOf(indexReg));
}

#define AICSIM_SQUEEZE(Name, Inverse)                                                             \
  template <class T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG,           \
            face::TensorOf<T> U>                                                                  \
  void Name(U& dstReg, U& srcReg, MaskReg mask) {                                                 \
    face::Operation operation = {face::Opcode::kSqueeze, face::kType<U>};                         \
    if (store == GatherMaskMode::STORE_REG) operation.flags = aicsim::isa::reg::kUsesAr;          \
    face::Emit(#Name, face::Masked(operation, mask), dstReg, face::SourceOf(srcReg));             \
  }                                                                                               \
  template <class T = DefaultType, face::TensorOf<T> U>                                           \
  void Inverse(U& dstReg, MaskReg mask) {                                                         \
    face::Emit(#Inverse, face::Masked({face::Opcode::kUnsqueeze, face::kType<U>}, mask), dstReg); \
  }
AICSIM_SQUEEZE(Squeeze, Unsqueeze)
AICSIM_SQUEEZE(GatherMask, PrefixSum)
#undef AICSIM_SQUEEZE

}  // namespace AscendC::Reg
