// The product's bits, against its definition: one fused multiply-add per term, in ascending k.
#include "isa/cube/mmad.h"

#include <array>
#include <bit>
#include <cmath>

#include "isa/arithmetic.h"
#include "isa/cube/load_scales.h"
#include "isa/float16.h"
#include "tests/isa/cube/rig.h"

namespace aicsim::test {
namespace {

using namespace isa;
using enum ElementType;

constexpr Operand kA = {.memory = Memory::kL0a};
constexpr Operand kB = {.memory = Memory::kL0b};
constexpr Operand kC = {.memory = Memory::kL0c};

Mmad MmadOf(ElementType type, int m, int n, int k, Mmad::Initial initial = Mmad::Initial::kZero) {
  return {.c = kC,
          .a = kA,
          .b = kB,
          .c_type = IsFloat(type) ? kF32 : kI32,
          .a_type = type,
          .b_type = type,
          .initial = initial,
          .m = static_cast<uint16_t>(m),
          .n = static_cast<uint16_t>(n),
          .k = static_cast<uint16_t>(k)};
}

float Element(Rig& rig, const Operand& at, ElementType type, int index) {
  switch (type) {
    case kF16:
      return F16ToFloat(rig.At<uint16_t>(at)[index]);
    case kBf16:
      return Bf16ToFloat(rig.At<uint16_t>(at)[index]);
    case kF32:
      return rig.At<float>(at)[index];
    case kI8:
      return rig.At<int8_t>(at)[index];
    default:
      return static_cast<float>(((rig.At<uint8_t>(at)[index / 2] >> index % 2 * 4 & 15) ^ 8) - 8);
  }
}

// Random bits are nearly all huge or tiny, and would hide the order of the sum.
void MakeOrdinary(Rig& rig, const Operand& at, ElementType type, Dice& dice) {
  for (int i = 0; i < 8192; ++i) {
    const float value = static_cast<float>(dice.Between(-9999999, 9999999)) / 3e6f;
    if (type == kF32) rig.At<float>(at)[i] = value;
    if (type == kF16) rig.At<uint16_t>(at)[i] = FloatToF16(value);
    if (type == kBf16) rig.At<uint16_t>(at)[i] = FloatToBf16(value);
  }
}

void ExpectDefinition(Rig& rig, Arch arch, const Mmad& mmad) {
  const int c0 = 256 / static_cast<int>(Bits(mmad.a_type));
  const int rows = RoundUp(mmad.m, 16);
  const int k_pitch = RoundUp(mmad.k, mmad.k_aligned_16 && mmad.a_type == kF32 ? 16 : c0);
  const auto a_index = [&](int i, int k) {
    if (mmad.m == 1) return k;
    if (arch == Arch::k3510) return k / c0 * rows * c0 + i * c0 + k % c0;
    return i / 16 * 16 * k_pitch + k / c0 * 16 * c0 + i % 16 * c0 + k % c0;
  };
  const auto c_index = [&](int i, int j) { return j / 16 * rows * 16 + i * 16 + j % 16; };
  std::vector<int32_t> expected;
  for (int i = 0; i < mmad.m; ++i) {
    for (int j = 0; j < mmad.n; ++j) {
      int32_t start = 0;
      if (mmad.initial == Mmad::Initial::kC) start = rig.At<int32_t>(kC)[c_index(i, j)];
      if (mmad.initial == Mmad::Initial::kBias) start = rig.At<int32_t>(mmad.bias)[j];
      auto real = std::bit_cast<float>(start);
      int64_t whole = start;
      for (int k = 0; k < mmad.k; ++k) {
        const float a = Element(rig, kA, mmad.a_type, a_index(i, k));
        const float b =
            Element(rig, kB, mmad.a_type, k / c0 * RoundUp(mmad.n, 16) * c0 + j * c0 + k % c0);
        if (mmad.c_type == kF32) real = std::fma(a, b, real);
        if (mmad.c_type == kI32) whole += static_cast<int64_t>(a * b);
      }
      expected.push_back(mmad.c_type == kI32 ? std::clamp<int64_t>(whole, INT32_MIN, INT32_MAX)
                         : std::isnan(real)  ? INT32_MAX
                                             : std::bit_cast<int32_t>(real));
    }
  }
  ASSERT_TRUE(rig.Run(mmad));
  std::vector<int32_t> actual;
  for (int i = 0; i < mmad.m; ++i)
    for (int j = 0; j < mmad.n; ++j) actual.push_back(rig.At<int32_t>(kC)[c_index(i, j)]);
  EXPECT_EQ(actual, expected) << Name(mmad.a_type) << ' ' << mmad.m << 'x' << mmad.n << 'x'
                              << mmad.k;
}

TEST(Mmad, AddsTermByTermOnRandomShapes) {
  Dice dice;
  for (const Arch arch : {Arch::k2201, Arch::k3510}) {
    for (const ElementType type : {kF16, kBf16, kF32, kI8, kI4}) {
      if (type == kI4 && arch == Arch::k3510) continue;
      Rig rig(arch);
      for (const Operand& at : {kA, kB}) MakeOrdinary(rig, at, type, dice);
      for (const Operand& at : {kC, Mmad().bias}) MakeOrdinary(rig, at, kF32, dice);
      for (int i = 0; i < 9; ++i) {
        Mmad mmad = MmadOf(type, i % 4 == 0 ? 1 : dice.Between(2, 36), dice.Between(1, 128),
                           dice.Between(1, type == kI4 ? 140 : 60), Mmad::Initial(i % 3));
        mmad.k_aligned_16 = dice(0, 1);
        ExpectDefinition(rig, arch, mmad);
      }
    }
  }
}

TEST(Mmad, GivesOneNanAndKeepsInfinitiesAndSubnormals) {
  for (const ElementType type : {kF16, kBf16, kF32}) {
    Rig rig(Arch::k2201);
    for (const int k : {1, 3, 40})
      ExpectDefinition(rig, Arch::k2201, MmadOf(type, 48, 80, k, Mmad::Initial::kC));
  }
}

TEST(Mmad, IntegersSaturate) {
  Rig rig(Arch::k2201);
  std::fill_n(rig.At<int8_t>(kA), 32, 100);
  std::fill_n(rig.At<int8_t>(kB), 32, 100);
  std::fill_n(rig.At<int8_t>(kB) + 32, 32, -100);
  rig.At<int32_t>(kC)[0] = INT32_MAX - 5;
  rig.At<int32_t>(kC)[1] = INT32_MIN + 5;
  ASSERT_TRUE(rig.Run(MmadOf(kI8, 1, 2, 32, Mmad::Initial::kC)));
  EXPECT_EQ(rig.At<int32_t>(kC)[0], INT32_MAX);
  EXPECT_EQ(rig.At<int32_t>(kC)[1], INT32_MIN);
}

TEST(Mmad, SaturationModeClampsFloats) {
  Rig rig(Arch::k2201);
  rig.At<float>(kA)[0] = INFINITY;
  rig.At<float>(kB)[0] = -1;
  rig.At<float>(kB)[8] = 0;
  Mmad mmad = MmadOf(kF32, 1, 2, 1);
  mmad.saturate_floats = true;
  ASSERT_TRUE(rig.Run(mmad));
  EXPECT_EQ(rig.At<float>(kC)[0], std::numeric_limits<float>::lowest());
  EXPECT_EQ(rig.At<float>(kC)[1], 0);
}

TEST(Mmad, NarrowFloatsKeepToTheirFootprintOnEveryTarget) {
  Rig rig(Arch::k3510);
  Dice dice;
  for (int round = 0; round < 24; ++round) {
    const ElementType type = std::array{kF8E4M3, kF8E5M2, kHiF8, kF4E2M1}[round % 4];
    const bool scaled = type == kF4E2M1 || (type != kHiF8 && round % 8 < 4);
    Mmad mmad = MmadOf(type, round % 3 == 0 ? 1 : 16 * dice.Between(1, 3), 16 * dice.Between(1, 7),
                       scaled ? 64 * dice.Between(1, 3) : dice.Between(1, 100));
    mmad.scaled = scaled;
    // The first rounds meet scales that are too large for a float.
    for (int i = 0; round == 8 && i < 4096; ++i) {
      for (const Operand& matrix : {kA, kB}) rig.At<uint8_t>(ScalesOf(matrix))[i] = dice(120, 134);
    }
    EXPECT_TRUE(rig.Run(mmad));
    EXPECT_TRUE(rig.Run(LoadScales{ScalesOf(kA) + 8192,
                                   {.memory = Memory::kL1},
                                   dice(0, 3),
                                   dice(0, 3),
                                   dice(1, 4),
                                   dice(1, 4),
                                   dice(0, 9),
                                   dice(4, 9)}));
  }
}

}  // namespace
}  // namespace aicsim::test
