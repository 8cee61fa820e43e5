// Every code, and every point where rounding changes its mind, against the formats' definitions.
#include <gtest/gtest.h>

#include <bit>
#include <map>

#include "isa/narrow_float.h"
#include "isa/target.h"
#include "isa/vector/functions.h"
#include "tests/kernels/narrow_floats/formats.h"

namespace aicsim::test {
namespace {

using namespace isa;
using enum ElementType;
using vector::Rounding;

constexpr ElementType kSigned[] = {kF8E4M3, kF8E5M2, kHiF8, kF4E2M1, kF4E1M2};

float Converted(ElementType type, float value, const Narrowing& how) {
  return static_cast<float>(ValueOf(type, FloatToNarrow(type, value, how)));
}

// The finite values that are not negative, with their codes.
std::map<float, int> Ladder(ElementType type) {
  std::map<float, int> codes;
  for (int code = 0; code < CodeCount(type) / 2; ++code) {
    if (std::isfinite(ValueOf(type, code))) codes[static_cast<float>(ValueOf(type, code))] = code;
  }
  return codes;
}

TEST(NarrowFloat, EveryCodeHasItsValueAndComesBack) {
  for (const ElementType type : {kF8E4M3, kF8E5M2, kHiF8, kF8E8M0, kF4E2M1, kF4E1M2}) {
    std::vector<uint8_t> codes(CodeCount(type));
    for (int code = 0; code < CodeCount(type); ++code) codes[code] = code;
    std::vector<float> values(codes.size());
    NarrowToFloats(type, Packed(type, codes).data(), values.data(), values.size());
    for (int code = 0; code < CodeCount(type); ++code) {
      const auto expected = static_cast<float>(ValueOf(type, code));
      if (std::isnan(expected)) {
        EXPECT_TRUE(std::isnan(values[code])) << Name(type) << code;
        codes[code] = 0;
        values[code] = static_cast<float>(ValueOf(type, 0));
      } else {
        EXPECT_EQ(std::bit_cast<int>(values[code]), std::bit_cast<int>(expected)) << Name(type);
      }
    }
    std::vector<uint8_t> back(Bytes(type, codes.size()));
    FloatsToNarrow(type, {}, values.data(), back.data(), values.size());
    EXPECT_EQ(back, Packed(type, codes)) << Name(type);
  }
}

TEST(NarrowFloat, EveryGapRoundsAsItsModeSays) {
  using enum Rounding;
  for (const ElementType type : kSigned) {
    const std::map<float, int> ladder = Ladder(type);
    const std::vector<Rounding> modes = type == kHiF8 ? std::vector{kRound}
                                        : Bits(type) == 8
                                            ? std::vector{kRint}
                                            : std::vector{kRint, kRound, kFloor, kCeil, kTrunc};
    for (auto below = ladder.begin(), above = std::next(below); above != ladder.end();
         ++below, ++above) {
      const float low = below->first;
      const float high = above->first;
      const float middle = (low + high) / 2;
      for (const float x : {std::nextafter(low, high), std::nextafter(middle, low), middle,
                            std::nextafter(middle, high), std::nextafter(high, low)}) {
        for (const Rounding mode : modes) {
          for (const float sign : {1.0f, -1.0f}) {
            const bool tie_rises = mode == kRound || above->second % 2 == 0;
            const bool rises = mode == kRint || mode == kRound
                                   ? x > middle || (x == middle && tie_rises)
                                   : mode == (sign > 0 ? kCeil : kFloor);
            ASSERT_EQ(Converted(type, sign * x, {mode}), sign * (rises ? high : low))
                << Name(type) << " " << sign * x << " in mode " << Index(mode);
          }
        }
      }
    }
  }
}

TEST(NarrowFloat, TooLargeAValueOverflowsOrSaturates) {
  const Narrowing saturating = {.saturate = true};
  for (const ElementType type : kSigned) {
    const float largest = Ladder(type).rbegin()->first;
    for (const float x : {2 * largest, 3e38f, INFINITY}) {
      EXPECT_EQ(Converted(type, x, saturating), largest) << Name(type);
      EXPECT_EQ(Converted(type, -x, saturating), -largest) << Name(type);
      if (type == kF8E4M3) {
        EXPECT_TRUE(std::isnan(Converted(type, x, {})));
      } else {
        EXPECT_EQ(Converted(type, -x, {}), Bits(type) == 4 ? -largest : -INFINITY) << Name(type);
      }
    }
    EXPECT_EQ(FloatToNarrow(type, NAN, saturating), 0) << Name(type);
    EXPECT_EQ(std::isnan(Converted(type, NAN, {})), Bits(type) == 8) << Name(type);
    EXPECT_EQ(std::isnan(Converted(type, NAN, {.saturate = true, .keep_nan = true})),
              type == kF8E4M3 || type == kF8E5M2);
  }
  // Overflow begins halfway to the value that would come next.
  EXPECT_EQ(Converted(kF8E4M3, 464, {}), 448);
  EXPECT_TRUE(std::isnan(Converted(kF8E4M3, 464.1f, {})));
  EXPECT_EQ(Converted(kF8E5M2, 61439, {}), 57344);
  EXPECT_EQ(Converted(kF8E5M2, 61440, {}), INFINITY);
  EXPECT_EQ(Converted(kHiF8, 40959, {}), 32768);
  EXPECT_EQ(Converted(kHiF8, 40960, {}), INFINITY);
  EXPECT_EQ(FloatToNarrow(kHiF8, -1e-30f), 0);
}

TEST(NarrowFloat, AScaleIsTheExponent) {
  EXPECT_EQ(Converted(kF8E8M0, -7.9f, {}), 4);
  EXPECT_EQ(FloatToNarrow(kF8E8M0, 0), 0);
  EXPECT_EQ(FloatToNarrow(kF8E8M0, -INFINITY), 254);
  EXPECT_EQ(FloatToNarrow(kF8E8M0, NAN), 255);
}

TEST(NarrowFloat, HybridRoundingComparesWhatItDropsWithTheLastBits) {
  const std::map<float, int> ladder = Ladder(kHiF8);
  for (auto below = std::next(ladder.begin()), above = std::next(below); above != ladder.end();
       ++below, ++above) {
    const float low = below->first;
    const float high = above->first;
    const bool near_one = low >= 0.125f && low < 16;
    for (const int eighths : {1, 3, 5, 7}) {
      const auto bits =
          std::bit_cast<uint32_t>(low + (high - low) * static_cast<float>(eighths) / 8);
      const auto expect = [&](ElementType source, uint32_t last_bits, double threshold) {
        const auto x = std::bit_cast<float>(bits | last_bits);
        EXPECT_EQ(Converted(kHiF8, x, {.rounding = Rounding::kHybrid, .source = source}),
                  eighths / 8.0 >= (near_one ? 0.5 : threshold) ? high : low)
            << x << " from " << Name(source);
      };
      for (const uint32_t quarters : {0, 1, 2, 3}) expect(kF32, quarters << 12, quarters / 4.0);
      expect(kF16, 0, 0.25);
      expect(kF16, 1 << 13, 0.75);
    }
  }
}

}  // namespace
}  // namespace aicsim::test
