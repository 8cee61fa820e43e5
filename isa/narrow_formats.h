// What the bits of each narrow float mean, one value at a time. isa/narrow_float.h is the
// interface.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "isa/narrow_float.h"
#include "isa/vector/functions.h"

namespace aicsim::isa::narrow_formats {

using enum ElementType;
using vector::Rounding;

inline constexpr int kFloatBias = 127;
inline constexpr int kFloatFractionBits = 23;
inline constexpr uint32_t kHiddenBit = 1u << kFloatFractionBits;
inline constexpr uint32_t kFloatInfinity = 0xffu << kFloatFractionBits;
inline constexpr float kNan = std::bit_cast<float>(0x7fffffffu);
inline constexpr float kInfinite = std::numeric_limits<float>::infinity();

// A sign, an exponent and a fraction, with subnormals. Codes are given without their sign.
struct Format {
  uint32_t sign;
  int fraction_bits;
  int least_exponent;  // Of a normal number.
  uint32_t largest;
  uint32_t nan;  // Zero if there is none. A code between it and `largest` begins with infinity.
};

constexpr Format FormatOf(ElementType type) {
  switch (type) {
    case kF8E4M3:
      return {0x80, 3, -6, 0x7e, 0x7f};
    case kF8E5M2:
      return {0x80, 2, -14, 0x7b, 0x7f};
    case kF4E2M1:
      return {0x8, 1, 0, 0x7, 0};
    default:
      return {0x8, 2, 0, 0x7, 0};
  }
}

constexpr float Scaled(uint32_t whole, int exponent) {
  const auto power = std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
  return static_cast<float>(whole * power);
}

constexpr float Signed(bool negative, float magnitude) {
  return std::bit_cast<float>(std::bit_cast<uint32_t>(magnitude) | uint32_t{negative} << 31);
}

constexpr float Magnitude(const Format& format, uint32_t code) {
  if (code > format.largest)
    return code == format.largest + 1 && code != format.nan ? kInfinite : kNan;
  const int binade = std::max(static_cast<int>(code >> format.fraction_bits) - 1, 0);
  return Scaled(code - (binade << format.fraction_bits),
                format.least_exponent + binade - format.fraction_bits);
}

// After its sign, a hif8 has a prefix that gives the exponent's width. The exponent's own sign
// takes the place of its leading one, and the rest is the fraction. A subnormal is a power of two.
namespace hif8 {

inline constexpr uint32_t kSign = 0x80;
inline constexpr uint32_t kNanCode = 0x80;
inline constexpr uint32_t kInfinity = 0x6f;
inline constexpr int kLeastNormal = -15;
inline constexpr int kSubnormalBias = 23;
inline constexpr uint32_t kPrefixByWidth[] = {0x08, 0x10, 0x20, 0x40, 0x60};
inline constexpr int kFractionBitsByWidth[] = {3, 3, 3, 2, 1};

constexpr int WidthOf(int exponent) {
  return static_cast<int>(
      std::bit_width(static_cast<uint32_t>(exponent < 0 ? -exponent : exponent)));
}

constexpr int FractionBits(int exponent) {
  return exponent < kLeastNormal ? 0 : kFractionBitsByWidth[WidthOf(exponent)];
}

// The code of 2^exponent.
constexpr uint32_t PowerCode(int exponent) {
  if (exponent < kLeastNormal) return exponent + kSubnormalBias;
  const int width = WidthOf(exponent);
  const int field = exponent < 0 ? -exponent : exponent - (1 << width >> 1);
  return kPrefixByWidth[width] | field << FractionBits(exponent);
}

constexpr std::array<float, 256> Values() {
  std::array<float, 256> values{};
  for (int exponent = 1 - kSubnormalBias; exponent <= -kLeastNormal; ++exponent) {
    const int bits = FractionBits(exponent);
    for (uint32_t fraction = 0; fraction < 1u << bits; ++fraction)
      values[PowerCode(exponent) + fraction] = Scaled(1 << bits | fraction, exponent - bits);
  }
  values[kInfinity] = kInfinite;
  for (uint32_t code = 0; code < kSign; ++code) values[kSign | code] = -values[code];
  values[kNanCode] = kNan;
  return values;
}

// `rest` is what rounding drops, aligned to the top. Hybrid rounding compares its first bits with
// the source's last, except near one.
[[gnu::always_inline]] inline bool RoundsUp(const Narrowing& how, uint32_t bits, int exponent,
                                            uint32_t rest) {
  if (how.rounding != Rounding::kHybrid || WidthOf(exponent) <= 2) return rest >> 31 != 0;
  if (how.source == kF16) return rest >> 30 >= ((bits >> 13 & 1) << 1 | 1);
  return rest >> 18 >= (bits & 0x3fff);
}

[[gnu::always_inline]] inline uint32_t Encode(const Narrowing& how, float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  const uint32_t magnitude = bits & INT32_MAX;
  if (magnitude > kFloatInfinity) return how.saturate ? 0 : kNanCode;
  const int exponent = static_cast<int>(magnitude >> kFloatFractionBits) - kFloatBias;
  const uint32_t fraction = bits << (32 - kFloatFractionBits);
  uint32_t code = kInfinity;
  if (exponent < -kSubnormalBias) {
    code = 0;
  } else if (exponent == -kSubnormalBias) {
    code = RoundsUp(how, bits, exponent, 1u << 31 | fraction >> 1) ? 1 : 0;
  } else if (exponent <= -kLeastNormal) {
    const int width = FractionBits(exponent);
    const uint32_t kept = static_cast<uint32_t>(uint64_t{fraction} << width >> 32) +
                          (RoundsUp(how, bits, exponent, fraction << width) ? 1 : 0);
    if (kept >> width == 0) {
      code = PowerCode(exponent) + kept;
    } else if (exponent < -kLeastNormal) {
      code = PowerCode(exponent + 1);
    }
  }
  if (code == kInfinity && how.saturate) --code;
  return code == 0 ? 0 : code | bits >> 31 << 7;
}

}  // namespace hif8

constexpr std::array<float, 256> ValuesOf(ElementType type) {
  if (type == kHiF8) return hif8::Values();
  std::array<float, 256> values{};
  const Format format = FormatOf(type);
  for (uint32_t code = 0; code < values.size(); ++code) {
    if (type == kF8E8M0) {
      values[code] = code == 0xff ? kNan : Scaled(1, static_cast<int>(code) - kFloatBias);
    } else {
      values[code] = Signed((code & format.sign) != 0, Magnitude(format, code & (format.sign - 1)));
    }
  }
  return values;
}

// What to add to a significand, so that dropping its last `dropped` bits rounds it.
[[gnu::always_inline]] inline uint32_t Increment(Rounding rounding, bool negative,
                                                 uint32_t significand, int dropped) {
  const uint32_t step = 1u << dropped;
  if (vector::IsNearestEven(rounding)) return step / 2 - 1 + (significand >> dropped & 1);
  if (rounding == Rounding::kRound) return step / 2;
  return rounding == (negative ? Rounding::kFloor : Rounding::kCeil) ? step - 1 : 0;
}

[[gnu::always_inline]] inline uint32_t Encode(const Format& format, const Narrowing& how,
                                              float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  const uint32_t magnitude = bits & INT32_MAX;
  const uint32_t sign = bits == magnitude ? 0 : format.sign;
  const bool saturate = how.saturate || format.nan == 0;
  if (magnitude > kFloatInfinity)
    return format.nan == 0 || (saturate && !how.keep_nan) ? 0 : sign | format.nan;
  const int binade =
      static_cast<int>(magnitude >> kFloatFractionBits) - kFloatBias - format.least_exponent;
  const uint32_t significand = (magnitude & (kHiddenBit - 1)) | (magnitude != 0 ? kHiddenBit : 0);
  const int dropped = std::min(kFloatFractionBits - format.fraction_bits - std::min(binade, 0), 30);
  const uint32_t code =
      (std::max(binade, 0) << format.fraction_bits) +
      ((significand + Increment(how.rounding, sign != 0, significand, dropped)) >> dropped);
  return sign | std::min(code, format.largest + (saturate ? 0 : 1));
}

[[gnu::always_inline]] inline uint32_t ExponentOf(float value) {
  const uint32_t magnitude = std::bit_cast<uint32_t>(value) & INT32_MAX;
  return magnitude == kFloatInfinity ? 0xfe : magnitude >> kFloatFractionBits;
}

}  // namespace aicsim::isa::narrow_formats
