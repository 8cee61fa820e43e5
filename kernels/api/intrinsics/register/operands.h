// How the register intrinsics read their arguments.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/element_type.h"
#include "isa/narrow_float.h"
#include "isa/reg/operation.h"
#include "kernels/api/intrinsics/register/tags.h"
#include "kernels/api/registers/record.h"
#include "kernels/api/registers/types.h"

namespace aicsim::intrinsics::reg {

using isa::ElementType;
using isa::reg::Opcode;
using isa::reg::Operation;
using isa::reg::Value;
using registers::AddressOf;
using registers::Code;

// Libraries wrap a register in a class that converts to it, and templates deduce nothing through a
// conversion. So each type of register is tried in turn.
template <class R, int kType = 0>
constexpr int FindElementType() {
  if constexpr (kType == isa::kElementTypeCount ||
                std::is_convertible_v<R&, const registers::Vector<ElementType{kType}>&>) {
    return kType;
  } else {
    return FindElementType<R, kType + 1>();
  }
}

template <class R>
concept Register = std::is_class_v<std::remove_cvref_t<R>> &&
                   FindElementType<std::remove_cvref_t<R>>() < isa::kElementTypeCount;

template <class R>
inline constexpr ElementType kTypeOf{FindElementType<std::remove_cvref_t<R>>()};

template <class R, class Other>
concept Like = Register<R> && kTypeOf<R> == kTypeOf<Other>;

template <class R, class Other>
concept AsWideAs = Register<R> && isa::Bytes(kTypeOf<R>) == isa::Bytes(kTypeOf<Other>);

// For operations that only move elements. Those of four bits move in pairs.
template <class R>
inline constexpr ElementType kBitsOf = registers::UnsignedOfBytes(isa::Bytes(kTypeOf<R>));

template <class R>
Value In(R& source) {
  const registers::Vector<kTypeOf<R>>& vector = source;
  return vector.value;
}

template <class R>
Value* Out(R& target) {
  registers::Vector<kTypeOf<R>>& vector = target;
  return &vector.value;
}

// A scalar takes the type of the register beside it.
template <ElementType kType, class Scalar>
uint64_t ScalarBits(Scalar scalar) {
  using enum ElementType;
  if constexpr (kType == kF32) {
    return registers::BitsOf(static_cast<float>(scalar));
  } else if constexpr (kType == kF16 || kType == kBf16) {
    using Element = isa::Float16<kType == kBf16>;
    if constexpr (std::is_same_v<Scalar, Element>) return registers::BitsOf(scalar);
    return registers::BitsOf(Element(static_cast<float>(scalar)));
  } else if constexpr (isa::IsNarrowFloat(kType)) {
    return registers::BitsOf(isa::NarrowFloat<kType>(scalar));
  } else {
    constexpr uint64_t kOwnBits = UINT64_MAX >> (64 - isa::Bits(kType));
    return static_cast<uint64_t>(static_cast<int64_t>(scalar)) & kOwnBits;
  }
}

constexpr Operation Under(const Operation& operation, vector_bool mask,
                          ::Mode mode = MODE_ZEROING) {
  return registers::Masked(operation, mask, mode == MODE_MERGING);
}

// The address of an access that is `bytes` past `pointer`. With POST_UPDATE, the access is at
// `pointer`, which then moves on by as much.
template <class Pointer>
uint64_t Advance(Pointer& pointer, int64_t bytes, ::Post post) {
  if (post == NO_POST_UPDATE) return AddressOf(pointer, bytes);
  const uint64_t address = AddressOf(pointer);
  pointer = reinterpret_cast<Pointer>(AddressOf(pointer, bytes));
  return address;
}

// Of `count` elements at `pointer`.
template <class T>
constexpr int64_t BytesAt(const T* /*pointer*/, int64_t count = 1) {
  return count * static_cast<int64_t>(sizeof(T));
}

}  // namespace aicsim::intrinsics::reg
