// The register intrinsics that round, or convert from one type to another.
#pragma once

#include "isa/vector/functions.h"
#include "kernels/api/intrinsics/register/operands.h"

namespace aicsim::intrinsics::reg {

constexpr void Apply(Operation& operation, ::ROUND rounding) {
  using enum isa::vector::Rounding;
  constexpr isa::vector::Rounding kRoundings[] = {kRint,  kRound, kFloor, kCeil,
                                                  kTrunc, kOdd,   kHybrid};
  operation.mode = Code(kRoundings[Code(rounding)]);
}
constexpr void Apply(Operation& operation, isa::vector::Rounding rounding) {
  operation.mode = Code(rounding);
}
constexpr void Apply(Operation& operation, ::RoundingSaturation saturation) {
  if (saturation == RS_ENABLE) operation.flags |= isa::reg::kSaturates;
}
constexpr void Apply(Operation& operation, ::Part part) { operation.part = Code(part); }
constexpr void Apply(Operation& operation, ::Part_T part) { operation.part = Code(part); }
constexpr void Apply(Operation& operation, ::Mode mode) {
  if (mode == MODE_MERGING) operation.flags |= isa::reg::kMerges;
}

// Each pair of types has its own list of tags, in its own order.
template <class D, class A, class... Tags>
void Convert(const char* name, Opcode opcode, D& dst, A& src, vector_bool mask, Tags... tags) {
  Operation operation =
      Under({.opcode = opcode, .type = kTypeOf<D>, .source_type = kTypeOf<A>, .sources = {In(src)}},
            mask);
  (Apply(operation, tags), ...);
  core::Record(name, operation, Out(dst));
}

// The others cannot overflow, or always saturate.
constexpr bool ChoosesSaturation(ElementType to, ElementType from) {
  using enum ElementType;
  const bool widens = isa::Bits(to) > isa::Bits(from);
  if (!isa::IsFloat(to)) return !widens || from == kBf16 || from == kF32;
  return isa::IsFloat(from) && !widens && isa::Bits(to) > 4 && (from != kF16 || to != kBf16);
}

template <class Enum, class... Tags>
inline constexpr bool kHasTag = (std::is_convertible_v<Tags, Enum> || ...);

// As Convert, for the calls whose tags the kernel gives.
template <class D, class A, class... Tags>
void ConvertAsTagged(const char* name, D& dst, A& src, vector_bool mask, Tags... tags) {
  constexpr ElementType kTo = kTypeOf<D>;
  constexpr ElementType kFrom = kTypeOf<A>;
  constexpr bool kWidens = isa::Bits(kTo) > isa::Bits(kFrom);
  constexpr bool kRounds = isa::IsFloat(kTo) ? !kWidens : isa::IsFloat(kFrom);
  static_assert(!kRounds || kHasTag<::ROUND, Tags...>, "this conversion needs a ROUND_ tag");
  static_assert(!ChoosesSaturation(kTo, kFrom) || kHasTag<::RoundingSaturation, Tags...>,
                "this conversion needs RS_ENABLE or RS_DISABLE");
  static_assert(
      isa::Bits(kTo) == isa::Bits(kFrom) || kHasTag<::Part, Tags...> || kHasTag<::Part_T, Tags...>,
      "a conversion between two widths needs a PART_ tag");
  Convert(name, Opcode::kCast, dst, src, mask, tags...);
}

inline namespace calls {

template <Register D, Register A, class... Tags>
void vcvt(D& dst, A&& src, vector_bool mask, Tags... tags) {
  ConvertAsTagged("vcvt", dst, src, mask, tags...);
}

#define AICSIM_FOUR_BITS(name, To, From)                         \
  template <class... Tags>                                       \
  void name(To& dst, From src, vector_bool mask, Tags... tags) { \
    ConvertAsTagged(#name, dst, src, mask, tags...);             \
  }
AICSIM_FOUR_BITS(vcvt_f162s4, vector_s4x2, vector_f16)
AICSIM_FOUR_BITS(vcvt_s162s4, vector_s4x2, vector_s16)
AICSIM_FOUR_BITS(vcvt_s42f16, vector_f16, vector_s4x2)
AICSIM_FOUR_BITS(vcvt_s42bf16, vector_bf16, vector_s4x2)
AICSIM_FOUR_BITS(vcvt_s42s16, vector_s16, vector_s4x2)
#undef AICSIM_FOUR_BITS

template <Register D, Like<D> A>
void vtrc(D& dst, A&& src, ::ROUND rounding, vector_bool mask, ::Mode mode = MODE_ZEROING) {
  Convert("vtrc", Opcode::kTruncate, dst, src, mask, rounding, mode);
}

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
