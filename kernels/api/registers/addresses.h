// How the loads and stores of AscendC::Reg find their place in UB, and how they are ordered.
#pragma once

#include "kernels/api/registers/tensor.h"

namespace aicsim::registers {

using AscendC::Reg::PostLiteral;

inline constexpr int64_t kBlockBytes = 32;

// Gives the address of an access, and moves the kernel's pointer if the mode says so.
template <PostLiteral kMode, class T>
uint64_t Advance(T*& pointer, int64_t bytes) {
  if constexpr (kMode == PostLiteral::POST_MODE_NORMAL) return AddressOf(pointer, bytes);
  const uint64_t address = AddressOf(pointer);
  using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
  pointer = reinterpret_cast<T*>(reinterpret_cast<Byte*>(pointer) + bytes);
  return address;
}

template <class T>
constexpr int64_t BytesIn(int64_t elements) {
  return elements * static_cast<int64_t>(sizeof(T));
}

// The instruction holds a stride of blocks in 16 bits.
constexpr int32_t BlockStride(uint32_t stride) { return static_cast<int16_t>(stride); }

// The parts of a mode's name, such as DIST_UNPACK_B16. A width of 0 is that of the element.
template <class Dist, class Kind>
struct DistRow {
  Dist dist;
  Kind form;
  uint32_t bytes;
};

template <class Dist, class Kind, size_t kRows>
constexpr Operation OperationOf(Opcode opcode, const DistRow<Dist, Kind> (&rows)[kRows], Dist dist,
                                uint32_t element_bytes) {
  size_t i = 0;
  while (rows[i].dist != dist) ++i;
  // Only halves of 64-bit elements are moved.
  const uint32_t own_bytes = element_bytes < 4 ? element_bytes : 4;
  return {.opcode = opcode,
          .type = UnsignedOfBytes(rows[i].bytes != 0 ? rows[i].bytes : own_bytes),
          .mode = Code(rows[i].form)};
}

template <class R>
constexpr Operation OnUb(Opcode opcode, uint64_t address, int64_t count = 0) {
  return {
      .opcode = opcode, .type = kWidth<R>, .count = static_cast<int32_t>(count), .scalar = address};
}

// Loads need no order among themselves, nor do scalar accesses. An ALL goes only with an ALL.
constexpr bool HasBarrier(AscendC::Reg::MemType first, AscendC::Reg::MemType second) {
  using enum AscendC::Reg::MemType;
  const auto count = [=](auto... kinds) {
    return ((int{first == kinds} + int{second == kinds}) + ...);
  };
  return count(VEC_LOAD, SCALAR_LOAD) < 2 && count(SCALAR_STORE, SCALAR_LOAD, SCALAR_ALL) < 2 &&
         count(VEC_ALL, SCALAR_ALL) != 1;
}

}  // namespace aicsim::registers

namespace AscendC {

// AR counts the bytes that Squeeze has passed to StoreUnAlign.
template <SpecialPurposeReg spr>
void ClearSpr() {
  __VEC_SCOPE__ aicsim::core::Record("ClearSpr", {aicsim::isa::reg::Opcode::kClearAr});
}

template <SpecialPurposeReg spr>
int64_t GetSpr() {
  return aicsim::core::ReadAr();
}

}  // namespace AscendC

namespace AscendC::Reg {

template <class T>
AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1 = 0, uint32_t stride1 = 0,
                      uint16_t index2 = 0, uint32_t stride2 = 0, uint16_t index3 = 0,
                      uint32_t stride3 = 0) {
  const uint32_t elements =
      index0 * stride0 + index1 * stride1 + index2 * stride2 + index3 * stride3;
  return {face::BytesIn<T>(static_cast<int32_t>(elements))};
}

template <MemType src, MemType dst>
void LocalMemBar() {
  static_assert(face::HasBarrier(src, dst), "the chip has no LocalMemBar between these two kinds");
  aicsim::core::Record(
      "LocalMemBar",
      {.opcode = face::Opcode::kBarrier, .mode = face::Code(src), .part = face::Code(dst)});
}

using AscendC::ClearSpr;
using AscendC::GetSpr;

}  // namespace AscendC::Reg
