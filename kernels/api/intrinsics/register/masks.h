// The register intrinsics that make and combine masks, which the compiler calls predicates.
#pragma once

#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::intrinsics::reg {

constexpr Operation OnMasks(isa::reg::MaskLogic logic, vector_bool a, vector_bool b = {}) {
  return {.opcode = Opcode::kMaskLogic, .mode = Code(logic), .sources = {a.value, b.value}};
}

inline vector_bool FromMaskRegisters(const char* name, ElementType type) {
  vector_bool mask;
  core::Record(name, {.opcode = Opcode::kMaskFromSpr, .type = type}, &mask.value);
  return mask;
}

inline namespace calls {

#define AICSIM_PATTERN(name, width)                                                             \
  inline vector_bool name(::Pat pattern) {                                                      \
    return registers::MakePattern(#name, ElementType::width, isa::reg::Pattern{Code(pattern)}); \
  }
#define AICSIM_SHUFFLE(name, shuffle, width)                                                   \
  inline void name(vector_bool& dst0, vector_bool& dst1, vector_bool src0, vector_bool src1) { \
    core::Record(#name,                                                                        \
                 {.opcode = Opcode::shuffle,                                                   \
                  .type = ElementType::width,                                                  \
                  .sources = {src0.value, src1.value}},                                        \
                 &dst0.value, &dst1.value);                                                    \
  }
#define AICSIM_OF_WIDTH(suffix, width)                                                   \
  AICSIM_PATTERN(pset_##suffix, width)                                                   \
  AICSIM_PATTERN(pge_##suffix, width)                                                    \
  AICSIM_SHUFFLE(pintlv_##suffix, kMaskInterleave, width)                                \
  AICSIM_SHUFFLE(pdintlv_##suffix, kMaskDeInterleave, width)                             \
  inline vector_bool plt_##suffix(uint32_t& remaining, Tag<::Post::POST_UPDATE_VALUE>) { \
    return registers::TakeLeading("plt_" #suffix, ElementType::width, remaining);        \
  }
AICSIM_OF_WIDTH(b8, kU8)
AICSIM_OF_WIDTH(b16, kU16)
AICSIM_OF_WIDTH(b32, kU32)
#undef AICSIM_OF_WIDTH
#undef AICSIM_SHUFFLE
#undef AICSIM_PATTERN

#define AICSIM_LOGIC(name, logic)                                                                  \
  inline void name(vector_bool& dst, vector_bool src0, vector_bool src1, vector_bool mask) {       \
    core::Record(#name, Under(OnMasks(isa::reg::MaskLogic::logic, src0, src1), mask), &dst.value); \
  }
AICSIM_LOGIC(pand, kAnd)
AICSIM_LOGIC(por, kOr)
AICSIM_LOGIC(pxor, kXor)
AICSIM_LOGIC(psel, kSelect)
#undef AICSIM_LOGIC

inline void pnot(vector_bool& dst, vector_bool src, vector_bool mask) {
  core::Record("pnot", Under(OnMasks(isa::reg::MaskLogic::kNot, src), mask), &dst.value);
}

inline void pmov(vector_bool& dst, vector_bool src, vector_bool mask) {
  core::Record("pmov", Under(OnMasks(isa::reg::MaskLogic::kMove, src), mask), &dst.value);
}

inline void pmov(vector_bool& dst, vector_bool src) {
  core::Record("pmov", OnMasks(isa::reg::MaskLogic::kMove, src), &dst.value);
}

inline void ppack(vector_bool& dst, vector_bool src, ::HiloPart part) {
  core::Record("ppack", {.opcode = Opcode::kMaskPack, .part = Code(part), .sources = {src.value}},
               &dst.value);
}

inline void punpack(vector_bool& dst, vector_bool src, ::HiloPart part) {
  core::Record("punpack",
               {.opcode = Opcode::kMaskUnPack, .part = Code(part), .sources = {src.value}},
               &dst.value);
}

template <Register A>
void movvp(vector_bool& dst, A&& src, int16_t part) {
  core::Record("movvp",
               {.opcode = Opcode::kMaskFromBits,
                .type = kBitsOf<A>,
                .part = Code(part),
                .sources = {In(src)}},
               &dst.value);
}

inline vector_bool movp_b16() { return FromMaskRegisters("movp_b16", ElementType::kU16); }
inline vector_bool movp_b32() { return FromMaskRegisters("movp_b32", ElementType::kU32); }

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
