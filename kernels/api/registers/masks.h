// The functions of AscendC::Reg that make and combine masks.
#pragma once

#include "kernels/api/registers/tensor.h"

namespace aicsim::registers {

using isa::reg::MaskLogic;

// The mask of a pair counts halves.
template <class T>
constexpr isa::ElementType MaskWidthOf(AscendC::Reg::RegTrait trait) {
  const bool has_halves = sizeof(T) == 8 || ComplexNumber<T>;
  return UnsignedOfBytes(has_halves ? sizeof(T) / trait.REG_NUM : sizeof(T));
}

inline void RecordMaskLogic(const char* call, MaskLogic logic, Mask& result, Mask a, Mask b,
                            Mask mask) {
  const Operation operation = {
      .opcode = Opcode::kMaskLogic, .mode = Code(logic), .sources = {a.value, b.value}};
  core::Record(call, Masked(operation, mask), &result.value);
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

template <class T, const RegTrait& regTrait = RegTraitNumOne>
MaskReg UpdateMask(uint32_t& scalarValue) {
  return face::TakeLeading("UpdateMask", face::MaskWidthOf<T>(regTrait), scalarValue);
}

template <class T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
MaskReg CreateMask() {
  return face::MakePattern("CreateMask", face::MaskWidthOf<T>(regTrait),
                           static_cast<aicsim::isa::reg::Pattern>(mode));
}

template <class T>
MaskReg MoveMask() {
  MaskReg mask;
  aicsim::core::Record("MoveMask", {face::Opcode::kMaskFromSpr, face::UnsignedOfBytes(sizeof(T))},
                       &mask.value);
  return mask;
}

template <class T = DefaultType, int16_t offset, face::TensorOf<T> U>
void MaskGenWithRegTensor(MaskReg& dst, U& srcReg) {
  aicsim::core::Record("MaskGenWithRegTensor",
                       {.opcode = face::Opcode::kMaskFromBits,
                        .type = face::kWidth<U>,
                        .part = offset,
                        .sources = {srcReg.reg[0].value}},
                       &dst.value);
}

#define AICSIM_MASK_UNARY(Name, logic)                                        \
  inline void Name(MaskReg& dst, MaskReg src, MaskReg mask) {                 \
    face::RecordMaskLogic(#Name, face::MaskLogic::logic, dst, src, {}, mask); \
  }
AICSIM_MASK_UNARY(Not, kNot)
AICSIM_MASK_UNARY(MaskNot, kNot)
AICSIM_MASK_UNARY(Move, kMove)
AICSIM_MASK_UNARY(MaskMov, kMove)
#undef AICSIM_MASK_UNARY

inline void Move(MaskReg& dst, MaskReg src) { dst = src; }
inline void MaskMov(MaskReg& dst, MaskReg src) { dst = src; }

#define AICSIM_MASK_BINARY(Name, logic)                                          \
  inline void Name(MaskReg& dst, MaskReg src0, MaskReg src1, MaskReg mask) {     \
    face::RecordMaskLogic(#Name, face::MaskLogic::logic, dst, src0, src1, mask); \
  }
AICSIM_MASK_BINARY(And, kAnd)
AICSIM_MASK_BINARY(MaskAnd, kAnd)
AICSIM_MASK_BINARY(Or, kOr)
AICSIM_MASK_BINARY(MaskOr, kOr)
AICSIM_MASK_BINARY(Xor, kXor)
AICSIM_MASK_BINARY(MaskXor, kXor)
AICSIM_MASK_BINARY(Select, kSelect)
AICSIM_MASK_BINARY(MaskSel, kSelect)
#undef AICSIM_MASK_BINARY

#define AICSIM_MASK_SHUFFLE(Name, code)                                 \
  template <class T>                                                    \
  void Name(MaskReg& dst0, MaskReg& dst1, MaskReg src0, MaskReg src1) { \
    aicsim::core::Record(#Name,                                         \
                         {.opcode = face::Opcode::code,                 \
                          .type = face::UnsignedOfBytes(sizeof(T)),     \
                          .sources = {src0.value, src1.value}},         \
                         &dst0.value, &dst1.value);                     \
  }
AICSIM_MASK_SHUFFLE(Interleave, kMaskInterleave)
AICSIM_MASK_SHUFFLE(MaskInterleave, kMaskInterleave)
AICSIM_MASK_SHUFFLE(DeInterleave, kMaskDeInterleave)
AICSIM_MASK_SHUFFLE(MaskDeInterleave, kMaskDeInterleave)
#undef AICSIM_MASK_SHUFFLE

#define AICSIM_MASK_PACKING(Name, code)                                                          \
  template <HighLowPart part = HighLowPart::LOWEST>                                              \
  void Name(MaskReg& dst, MaskReg src) {                                                         \
    aicsim::core::Record(                                                                        \
        #Name, {.opcode = face::Opcode::code, .part = face::Code(part), .sources = {src.value}}, \
        &dst.value);                                                                             \
  }
AICSIM_MASK_PACKING(Pack, kMaskPack)
AICSIM_MASK_PACKING(MaskPack, kMaskPack)
AICSIM_MASK_PACKING(UnPack, kMaskUnPack)
AICSIM_MASK_PACKING(MaskUnPack, kMaskUnPack)
#undef AICSIM_MASK_PACKING

}  // namespace AscendC::Reg
