// Takes a batch of registers through the vector unit's arithmetic, a few at a time.
#pragma once

#include <algorithm>
#include <bit>

#include "isa/reg/compute.h"
#include "isa/vector/conversions.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::reg {

// Whole registers of any type, and few enough for every buffer to stay in the host's L1.
inline constexpr size_t kRunLanes = 256;

// Calls visit(first, count) for runs that cover `lanes` lanes.
template <class Visit>
void ForEachRun(size_t lanes, Visit visit) {
  for (size_t first = 0; first < lanes; first += kRunLanes)
    visit(first, std::min(kRunLanes, lanes - first));
}

constexpr size_t LanesIn(const Operands& operands, ElementType type) {
  return operands.registers * kRegisterBytes * 8 >> std::countr_zero(Bits(type));
}

// As vector::Load and vector::Store, also for lanes that hold their type as it is stored.
template <class Lane>
const Lane* LoadLanes(ElementType type, const void* from, Lane* buffer, size_t count) {
  if (Bits(type) == 8 * sizeof(Lane)) return static_cast<const Lane*>(from);
  if constexpr (requires { vector::Load(type, from, buffer, count); })
    return vector::Load(type, from, buffer, count);
  return nullptr;
}

// A source register, or the step's scalar in every lane.
template <class Lane>
class Source {
 public:
  Source(ElementType type, const std::byte* elements) : type_(type), elements_(elements) {}
  // Source b.
  Source(ElementType type, const Step& step, const Operands& operands)
      : Source(type, step.Has(kScalarB) ? nullptr : operands.sources[1]) {
    if (elements_ != nullptr) return;
    const uint64_t padded[vector::kRunStep] = {step.scalar};
    const Lane scalar = *LoadLanes(type, padded, buffer_, vector::kRunStep);
    std::fill_n(buffer_, std::min(kRunLanes, LanesIn(operands, type)), scalar);
  }

  const Lane* Read(size_t first, size_t count) {
    if (elements_ == nullptr) return buffer_;
    return LoadLanes(type_, elements_ + Bytes(type_, first), buffer_, count);
  }

 private:
  ElementType type_;
  const std::byte* elements_;
  alignas(64) Lane buffer_[kRunLanes];
};

// Calls visit with a zero of the C++ type that holds an integer type of 8 to 64 bits.
template <class Visit>
void WithInteger(ElementType type, Visit&& visit) {
  using enum ElementType;
  if (type == kI8) visit(int8_t{});
  if (type == kU8) visit(uint8_t{});
  if (type == kI16) visit(int16_t{});
  if (type == kU16) visit(uint16_t{});
  if (type == kI32) visit(int32_t{});
  if (type == kU32) visit(uint32_t{});
  if (type == kI64) visit(int64_t{});
  if (type == kU64) visit(uint64_t{});
}

template <class T>
const T* Lanes(const std::byte* registers, size_t index = 0) {
  return reinterpret_cast<const T*>(registers + index * kRegisterBytes);
}

template <class T>
T* Lanes(std::byte* registers, size_t index = 0) {
  return reinterpret_cast<T*>(registers + index * kRegisterBytes);
}

}  // namespace aicsim::isa::reg
