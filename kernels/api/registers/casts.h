// The functions of AscendC::Reg that change an element's type.
#pragma once

#include "kernels/api/intrinsics/register/tags.h"
#include "kernels/api/registers/tensor.h"

namespace aicsim::registers {

using AscendC::RoundMode;
using AscendC::Reg::RegLayout;

// Kernels share one trait among several casts, so a field that does not apply is passed over.
constexpr Operation CastOf(isa::ElementType to, isa::ElementType from,
                           const AscendC::Reg::CastTrait& trait) {
  const bool exact = isa::IsFloat(to) ? isa::Bits(to) > isa::Bits(from) : !isa::IsFloat(from);
  const bool rounds = !exact && trait.roundMode != RoundMode::UNKNOWN;
  const bool placed = isa::Bits(to) != isa::Bits(from) && trait.layoutMode != RegLayout::UNKNOWN;
  Operation operation = {Opcode::kCast, to, from};
  if (rounds) operation.mode = Code(trait.roundMode);
  if (placed) operation.part = Code(trait.layoutMode);
  if (trait.satMode == AscendC::Reg::SatMode::SAT) operation.flags = isa::reg::kSaturates;
  return operation;
}

// For operations from one width to another. A cast alone has lanes of 64 bits.
template <class D, class S>
void EmitConversion(const char* call, Operation operation, D& target, S& source) {
  const bool in_halves = operation.opcode == Opcode::kCast ? kForm<D>.pair || kForm<S>.pair
                                                           : kForm<D>.wide() || kForm<S>.wide();
  if (in_halves) return wide::Convert(call, operation, TargetOf(target), SourceOf(source));
  operation.sources[0] = source.reg[0].value;
  core::Record(call, operation, &target.reg[0].value);
}

template <class D, class S>
constexpr Operation Between(Opcode opcode, auto part) {
  return {.opcode = opcode, .type = kType<D>, .source_type = kType<S>, .part = Code(part)};
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

template <class T = DefaultType, class U = DefaultType, const CastTrait& trait = castTrait,
          face::TensorOf<T> S, face::TensorOf<U> V>
void Cast(S& dstReg, V& srcReg, MaskReg mask) {
  static constexpr face::Operation kCast = face::CastOf(face::kType<S>, face::kType<V>, trait);
  face::MergeByMoving<trait.mrgMode>("Cast", dstReg, mask, [&](S& target) {
    face::EmitConversion("Cast", face::Masked(kCast, mask), target, srcReg);
  });
}

template <class T = DefaultType, RoundMode roundMode = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, face::Tensor S>
void Truncate(S& dstReg, S& srcReg, MaskReg mask) {
  const face::Operation operation = {.opcode = face::Opcode::kTruncate,
                                     .type = face::kType<S>,
                                     .mode = face::Code(roundMode),
                                     .flags = face::FlagsOfZeroing<mode>()};
  face::Emit("Truncate", face::Masked(operation, mask), dstReg, face::SourceOf(srcReg));
}

// For kernels that call the intrinsics themselves.
template <RoundMode mode>
constexpr ::ROUND GetRound() {
  using enum ::ROUND;
  constexpr ::ROUND kByMode[] = {R, R, F, C, A, Z, O, H};
  return kByMode[face::Code(mode)];
}

#define AICSIM_PACKING(Name)                                                                       \
  template <class T = DefaultType, class U = DefaultType, HighLowPart part = HighLowPart::LOWEST,  \
            face::TensorOf<T> S, face::TensorOf<U> V>                                              \
  void Name(S& dstReg, V& srcReg) {                                                                \
    face::EmitConversion(#Name, face::Between<S, V>(face::Opcode::k##Name, part), dstReg, srcReg); \
  }
AICSIM_PACKING(Pack)
AICSIM_PACKING(UnPack)
#undef AICSIM_PACKING

#define AICSIM_MULS_CAST(Name)                                                                \
  template <class T0 = DefaultType, class T1 = DefaultType, class T2,                         \
            RegLayout layout = RegLayout::ZERO, face::TensorOf<T0> T3, face::TensorOf<T1> T4> \
  void Name(T3& dstReg, T4& srcReg, T2 scalarValue, MaskReg mask) {                           \
    const auto operation =                                                                    \
        face::Masked(face::Between<T3, T4>(face::Opcode::kMulsCast, layout), mask);           \
    face::Emit(#Name, face::WithScalar<T4>(operation, scalarValue), dstReg,                   \
               face::SourceOf(srcReg));                                                       \
  }
AICSIM_MULS_CAST(MulsCast)
AICSIM_MULS_CAST(FusedMulsCast)
#undef AICSIM_MULS_CAST

#define AICSIM_EXP_SUB(Name)                                                                       \
  template <class T = DefaultType, class U = DefaultType, RegLayout layout = RegLayout::ZERO,      \
            MaskMergeMode mode = MaskMergeMode::ZEROING, face::TensorOf<T> S, face::TensorOf<U> V> \
  void Name(S& dstReg, V& srcReg0, V& srcReg1, MaskReg mask) {                                     \
    auto operation = face::Between<S, V>(face::Opcode::kExpSub, layout);                           \
    operation.flags = face::FlagsOfZeroing<mode>();                                                \
    face::Emit(#Name, face::Masked(operation, mask), dstReg, face::SourceOf(srcReg0),              \
               face::SourceOf(srcReg1));                                                           \
  }
AICSIM_EXP_SUB(ExpSub)
AICSIM_EXP_SUB(FusedExpSub)
#undef AICSIM_EXP_SUB

}  // namespace AscendC::Reg
