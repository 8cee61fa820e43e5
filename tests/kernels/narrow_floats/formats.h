// The narrow floats by their definitions, with nothing taken from the simulator.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "isa/element_type.h"

namespace aicsim::test {

inline int CodeCount(isa::ElementType type) { return 1 << Bits(type); }

// Reads the fields of a hif8 from its digits.
inline double HiF8Value(int code) {
  if (code == 0x80) return NAN;
  std::string digits;
  for (int bit = 6; bit >= 0; --bit) digits += (code >> bit & 1) != 0 ? '1' : '0';
  const double sign = code < 0x80 ? 1 : -1;
  const auto number = [](const std::string& text) { return std::stoi(text, nullptr, 2); };
  if (digits == "1101111") return sign * INFINITY;
  if (digits.starts_with("0000")) return code == 0 ? 0 : sign * std::exp2(number(digits) - 23);
  const std::string prefixes[] = {"0001", "001", "01", "10", "11"};
  size_t width = 0;
  while (!digits.starts_with(prefixes[width])) ++width;
  const std::string field = digits.substr(prefixes[width].size(), width);
  const std::string fraction = digits.substr(prefixes[width].size() + width);
  const int exponent = width == 0 ? 0 : (field[0] == '1' ? -1 : 1) * number("1" + field.substr(1));
  return sign * std::ldexp(number("1" + fraction), exponent - static_cast<int>(fraction.size()));
}

inline double ValueOf(isa::ElementType type, int code) {
  using enum isa::ElementType;
  constexpr double kE2M1[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
  if (type == kHiF8) return HiF8Value(code);
  if (type == kF8E8M0) return code == 255 ? NAN : std::exp2(code - 127);
  const int half = CodeCount(type) / 2;
  if (code >= half) return -ValueOf(type, code - half);
  if (type == kF4E2M1) return kE2M1[code];
  if (type == kF4E1M2) return code / 4.0;
  if (type == kF8E4M3) {
    if (code == 127) return NAN;
    return code < 8 ? code / 8.0 * std::exp2(-6) : (1 + code % 8 / 8.0) * std::exp2(code / 8 - 7);
  }
  if (code >= 124) return code == 124 ? INFINITY : NAN;
  return code < 4 ? code / 4.0 * std::exp2(-14) : (1 + code % 4 / 4.0) * std::exp2(code / 4 - 15);
}

// Two 4-bit codes to a byte, the first one low.
inline std::vector<uint8_t> Packed(isa::ElementType type, const std::vector<uint8_t>& codes) {
  if (Bits(type) == 8) return codes;
  std::vector<uint8_t> bytes(codes.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = codes[2 * i] + 16 * codes[2 * i + 1];
  return bytes;
}

}  // namespace aicsim::test
