// The element type that instructions know a C++ type as.
#pragma once

#include <type_traits>

#include "isa/element_type.h"
#include "kernels/api/ascendc/narrow_types.h"

namespace aicsim::ascendc {

template <class T>
constexpr isa::ElementType ElementTypeOf() {
  using enum isa::ElementType;
  if constexpr (std::is_same_v<T, half>) {
    return kF16;
  } else if constexpr (std::is_same_v<T, bfloat16_t>) {
    return kBf16;
  } else if constexpr (std::is_same_v<T, float>) {
    return kF32;
  } else if constexpr (std::is_same_v<T, Int4>) {
    return kI4;
  } else if constexpr (NarrowFloat<T>) {
    return T::kNarrowType;
  } else {
    static_assert(std::is_integral_v<T>, "aicsim does not support this element type");
    constexpr isa::ElementType kByWidth[][2] = {
        {kU8, kI8}, {kU16, kI16}, {kU32, kI32}, {kU64, kI64}};
    return kByWidth[__builtin_ctz(sizeof(T))][std::is_signed_v<T>];
  }
}

}  // namespace aicsim::ascendc
