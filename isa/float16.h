// Conversions of single 16-bit floats, held as their bits. Narrowing rounds to nearest even.
#pragma once

#include <cstdint>

namespace aicsim::isa {

constexpr float F16ToFloat(uint16_t bits) { return __builtin_bit_cast(_Float16, bits); }

constexpr uint16_t FloatToF16(float value) {
  return __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
}

constexpr float Bf16ToFloat(uint16_t bits) {
  return __builtin_bit_cast(float, uint32_t{bits} << 16);
}

constexpr uint16_t FloatToBf16(float value) {
  const auto bits = __builtin_bit_cast(uint32_t, value);
  const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  return static_cast<uint16_t>(is_nan ? (bits >> 16) | 0x40
                                      : (bits + 0x7fff + ((bits >> 16) & 1)) >> 16);
}

}  // namespace aicsim::isa
