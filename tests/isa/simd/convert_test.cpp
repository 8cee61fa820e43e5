#include "isa/simd/convert.h"

#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "isa/float16.h"
#include "tests/isa/simd/each_target.h"

namespace aicsim::isa::simd {
namespace {

using enum ElementType;

TEST(Convert, WidensEveryValue) {
  std::vector<uint16_t> all(65536);
  std::iota(all.begin(), all.end(), 0);
  test::ForEachSimdTarget([&] {
    for (const ElementType type : {kF16, kBf16}) {
      std::vector<float> wide(all.size());
      Widen(type, all.data(), wide.data(), all.size());
      for (const uint16_t bits : all) {
        auto expected =
            std::bit_cast<uint32_t>(type == kF16 ? F16ToFloat(bits) : Bf16ToFloat(bits));
        if (type == kF16 && (bits & 0x7fff) > 0x7c00) expected |= 0x400000;
        ASSERT_EQ(std::bit_cast<uint32_t>(wide[bits]), expected) << Name(type) << ' ' << bits;
      }
    }
  });
}

TEST(Convert, NarrowsAroundEveryTie) {
  std::vector<float> values;
  for (uint32_t top = 0; top < 65536; ++top) {
    for (const uint32_t low : {0, 0xfff, 0x1000, 0x1001, 0x3000, 0x7fff, 0x8000, 0x8001, 0xf000})
      values.push_back(std::bit_cast<float>(top << 16 | low));
  }
  for (const ElementType type : {kF16, kBf16}) {
    std::vector<uint16_t> expected;
    for (const float value : values)
      expected.push_back(type == kF16 ? FloatToF16(value) : FloatToBf16(value));
    test::ForEachSimdTarget([&] {
      std::vector<uint16_t> narrow(values.size());
      Narrow(type, values.data(), narrow.data(), values.size());
      EXPECT_TRUE(narrow == expected) << Name(type);
    });
  }
}

TEST(Convert, SaturatesAndStopsAtTheCount) {
  const float values[] = {INFINITY, -70000, NAN, 1, 1};
  test::ForEachSimdTarget([&] {
    std::vector<uint16_t> narrow(5, 7);
    Narrow(kF16, values, narrow.data(), 4, true);
    EXPECT_EQ(narrow, (std::vector<uint16_t>{0x7bff, 0xfbff, 0, 0x3c00, 7}));
    Narrow(kBf16, values, narrow.data(), 3, true);
    EXPECT_EQ(narrow, (std::vector<uint16_t>{0x7f7f, 0xc789, 0, 0x3c00, 7}));
  });
}

}  // namespace
}  // namespace aicsim::isa::simd
