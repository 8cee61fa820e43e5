// How the vector intrinsics hand their arguments to the library.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/vector/functions.h"
#include "kernels/api/ascendc/element_type_of.h"
#include "sim/uses.h"

namespace aicsim::intrinsics::vector {

// A pointer into UB. One to void is to pairs of 4-bit integers, or to bits.
struct Elements {
  const void* pointer;
  isa::ElementType type;

  Elements(const void* packed) : pointer(packed), type(isa::ElementType::kI4) {}
  template <class T>
  Elements(const T* first) : pointer(first), type(ascendc::ElementTypeOf<T>()) {}
};

// A scalar takes the type of the pointer beside it.
template <class T>
using Scalar = std::type_identity_t<T>;

template <class T>
uint64_t BitsOf(T scalar) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &scalar, sizeof(T));
  return bits;
}

// The vendor's compiler takes a number or any enumerator, even a scoped one.
struct Mode {
  uint8_t number;

  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  Mode(T value) : number(static_cast<uint8_t>(value)) {}
};

struct Strides {
  uint16_t block = 1;
  uint16_t repeat = 8;
};

struct Walk {
  uint16_t repeats = 1;
  Strides dst;
  Strides src0;
  Strides src1;
  bool has_stride_mode = false;  // repeatStrideMode or strideSizeMode, of earlier chips.
};

// From the packed `config` of an instruction with one stream as its source, or with two.
Walk UnpackUnary(uint64_t config);
Walk UnpackBinary(uint64_t config);

}  // namespace aicsim::intrinsics::vector

// The parameters that end most intrinsics, and the Walk that they make.
#define AICSIM_UNARY_STRIDES                                                                  \
  uint8_t repeat, uint16_t dstBlockStride, uint16_t srcBlockStride, uint16_t dstRepeatStride, \
      uint16_t srcRepeatStride
#define AICSIM_UNARY_WALK(...) \
  {repeat, {dstBlockStride, dstRepeatStride}, {srcBlockStride, srcRepeatStride}, {}, __VA_ARGS__}
#define AICSIM_BINARY_STRIDES                                                               \
  uint8_t repeat, uint8_t dstBlockStride, uint8_t src0BlockStride, uint8_t src1BlockStride, \
      uint8_t dstRepeatStride, uint8_t src0RepeatStride, uint8_t src1RepeatStride
#define AICSIM_BINARY_WALK(...)         \
  {repeat,                              \
   {dstBlockStride, dstRepeatStride},   \
   {src0BlockStride, src0RepeatStride}, \
   {src1BlockStride, src1RepeatStride}, \
   __VA_ARGS__}
#define AICSIM_STRIDE_MODES bool repeatStrideMode = false, bool strideSizeMode = false
#define AICSIM_ANY_STRIDE_MODE (repeatStrideMode || strideSizeMode)
