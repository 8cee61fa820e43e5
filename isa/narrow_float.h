// Conversions between float and the floats of 8 and 4 bits, by the rules of the manual's Cast.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::isa {

namespace vector {
enum class Rounding : uint8_t;
}

struct Narrowing {
  // hif8 has two modes: kHybrid, and kRound, which any other stands for. e8m0 has none: it is the
  // source's exponent.
  vector::Rounding rounding{};
  // Too large a value becomes the largest, and NaN zero. fp4 always saturates.
  bool saturate = false;
  bool keep_nan = false;  // CTRL[50]: saturation leaves an fp8 NaN as it is.
  // What the floats were widened from. Hybrid rounding takes its threshold from its last bits.
  ElementType source = ElementType::kF32;
};

// The value of each of 256 codes. A 4-bit type ignores the high half.
const float* NarrowValues(ElementType type);

// Exact. A 4-bit code is in the low half of its byte.
float NarrowToFloat(ElementType type, uint8_t code);
uint8_t FloatToNarrow(ElementType type, float value, const Narrowing& = {});

// Runs of any length. 4-bit elements lie two to a byte, the first one low; after an odd count the
// last byte's high half is zero.
void NarrowToFloats(ElementType type, const void* from, float* to, size_t count);
void FloatsToNarrow(ElementType type, const Narrowing&, const float* from, void* to, size_t count);

// A narrow float as a C++ value. A 4-bit type holds a pair, and converts as the first of them.
// `Tag` tells apart types of one format.
template <ElementType kType, class Tag = void>
struct NarrowFloat {
  static constexpr ElementType kNarrowType = kType;

  NarrowFloat() = default;
  constexpr NarrowFloat(float value)
      : bits(__builtin_bit_cast(uint32_t, value) == 0 ? 0 : FloatToNarrow(kType, value)) {}

  static constexpr NarrowFloat FromBits(uint8_t bits) {
    return __builtin_bit_cast(NarrowFloat, bits);
  }

  operator float() const { return NarrowToFloat(kType, bits); }

  uint8_t bits;
};

}  // namespace aicsim::isa
