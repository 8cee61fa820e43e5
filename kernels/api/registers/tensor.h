// RegTensor, and how a call on such variables becomes an operation.
#pragma once

#include <type_traits>

#include "kernels/api/ascendc/element_type_of.h"
#include "kernels/api/registers/elements.h"
#include "kernels/api/registers/modes.h"
#include "kernels/api/registers/record.h"
#include "kernels/api/registers/wide.h"

namespace aicsim::registers {

template <class T>
concept ComplexNumber = requires { typename T::EleType; };

// What a register of T is to the compiler.
template <class T>
constexpr isa::ElementType RegisterTypeOf() {
  if constexpr (ComplexNumber<T> || std::is_same_v<T, double>) {
    return UnsignedOfBytes(sizeof(T));
  } else if constexpr (std::is_same_v<T, bool>) {
    return isa::ElementType::kI8;
  } else if constexpr (std::is_same_v<T, int4x2_t>) {
    return isa::ElementType::kI4;
  } else {
    return ascendc::ElementTypeOf<T>();
  }
}

}  // namespace aicsim::registers

namespace AscendC::Reg {

using MaskReg = vector_bool;
using AddrReg = vector_address;
using UnalignReg = vector_align;
using UnalignRegForLoad = vector_align;
using UnalignRegForStore = vector_align;

struct RegTrait {
  int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne = {1};
inline constexpr RegTrait RegTraitNumTwo = {2};

template <class Element>
struct TypeGet {
  using T = aicsim::registers::Vector<aicsim::registers::RegisterTypeOf<Element>()>;
};

template <class T, const RegTrait& regTrait = RegTraitNumOne>
struct [[gnu::may_alias]] RegTensor {
  using ActualT = T;
  using RegType = typename TypeGet<T>::T;
  static constexpr RegTrait trait = regTrait;
  static constexpr int REG_NUM = trait.REG_NUM;

  operator RegType&() { return reg[0]; }
  void Print() const __attribute__((unavailable("aicsim does not support it; use asc_dump_reg")));

  RegType reg[REG_NUM];
};

template <class R, const RegTrait& regTrait = RegTraitNumOne>
constexpr bool CheckRegTrait() {
  return R::REG_NUM == regTrait.REG_NUM;
}

}  // namespace AscendC::Reg

namespace aicsim::registers {

using AscendC::Reg::MaskMergeMode;

template <class R>
concept Tensor = requires { typename R::RegType; };

// A call's type argument may be left out, or must be that of its register.
template <class R, class T>
concept TensorOf = Tensor<R> && (std::is_same_v<T, AscendC::Reg::DefaultType> ||
                                 std::is_same_v<std::remove_cv_t<T>, typename R::ActualT>);

template <class T>
constexpr Form FormOf(int registers) {
  if constexpr (ComplexNumber<T>) {
    return {RegisterTypeOf<typename T::EleType>(), true, registers == 2};
  } else {
    return {RegisterTypeOf<T>(), false, registers == 2 && sizeof(T) == 8};
  }
}

template <class R>
inline constexpr Form kForm = FormOf<typename R::ActualT>(R::REG_NUM);
template <class R>
inline constexpr isa::ElementType kType = R::RegType::kType;
// For operations that only move elements.
template <class R>
inline constexpr isa::ElementType kWidth = UnsignedOfBytes(sizeof(typename R::ActualT));

template <Tensor R>
Target TargetOf(R& tensor) {
  return {&tensor.reg[0].value, kForm<R>};
}
template <Tensor R>
Source SourceOf(const R& tensor) {
  return {&tensor.reg[0].value, kForm<R>};
}
inline constexpr Source kNoSource = {nullptr, {isa::ElementType::kU8}};

inline isa::reg::Value ValueOf(Source source) {
  return source.values != nullptr ? *source.values : isa::reg::Value{};
}

template <class R>
void Emit(const char* call, Operation operation, R& target, Source a = kNoSource,
          Source b = kNoSource, Source c = kNoSource) {
  if constexpr (kForm<R>.wide()) {
    wide::Compute(call, operation, TargetOf(target), a, b, c);
  } else {
    operation.sources[0] = ValueOf(a);
    operation.sources[1] = ValueOf(b);
    operation.sources[2] = ValueOf(c);
    core::Record(call, operation, &target.reg[0].value);
  }
}

// Puts `scalar`, as an element of R, in the place of b.
template <class R, class Scalar>
Operation WithScalar(Operation operation, Scalar scalar) {
  using Element = typename R::ActualT;
  operation.flags |= isa::reg::kScalarB;
  if constexpr (isa::IsNarrowFloat(kType<R>) || kType<R> == isa::ElementType::kI4) {
    operation.scalar = static_cast<uint8_t>(BitsOf(scalar));  // Taken as bits, not converted.
  } else {
    operation.scalar = BitsOf(static_cast<Element>(scalar));
  }
  return operation;
}

// The chip merges only in a move, so other calls compute aside and then move.
template <MaskMergeMode kMode, class R, class Compute>
void MergeByMoving(const char* call, R& target, Mask mask, Compute compute) {
  if constexpr (kMode == MaskMergeMode::MERGING) {
    R aside;
    compute(aside);
    Emit(call, Masked({Opcode::kMove, kWidth<R>}, mask, true), target, SourceOf(aside));
  } else {
    compute(target);
  }
}

// `kMode` is a MaskMergeMode, or points to a function's specific mode.
template <auto kMode>
constexpr uint8_t FlagsOfZeroing() {
  if constexpr (std::is_pointer_v<decltype(kMode)>) {
    uint8_t flags = FlagsOfZeroing<kMode->mrgMode>();
    if (kMode->keeps_subnormals()) flags |= isa::reg::kKeepsSubnormals;
    if constexpr (requires { kMode->refines(); })
      flags |= kMode->refines() ? isa::reg::kRefined : 0;
    return flags;
  } else {
    static_assert(kMode != MaskMergeMode::MERGING,
                  "this call supports only MaskMergeMode::ZEROING");
    return 0;
  }
}

}  // namespace aicsim::registers

// Inside AscendC::Reg, short names for what the families there are written with.
namespace AscendC::Reg {
namespace face = aicsim::registers;
}  // namespace AscendC::Reg
