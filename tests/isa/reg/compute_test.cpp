// Register operations against plain scalar code.
#include <cmath>
#include <functional>
#include <limits>

#include "isa/errors.h"
#include "tests/isa/reg/rig.h"
#include "tests/isa/simd/each_target.h"

namespace aicsim::isa::reg {
namespace {

using enum ElementType;
using enum Opcode;
using A = vector::Arithmetic;
using vector::Comparison;
using vector::Reduction;
using vector::Rounding;
using Wide = vector::WideInt;

constexpr float kInfinity = std::numeric_limits<float>::infinity();

template <class T>
T Clamped(Wide value) {
  return T(std::clamp<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

Wide Exactly(A arithmetic, Wide a, Wide b, Wide c, int bits) {
  const auto product = static_cast<Wide>(__uint128_t(a) * __uint128_t(b));
  switch (arithmetic) {
      // clang-format off
    case A::kAdd: return a + b;
    case A::kSub: return a - b;
    case A::kMul: return product;
    case A::kMulAddDst: return product + c;
    case A::kDiv: return b == 0 ? -1 : a / b;
    case A::kMax: return std::max(a, b);
    case A::kMin: return std::min(a, b);
    case A::kAnd: return a & b;
    case A::kOr: return a | b;
    case A::kNot: return ~a;
    case A::kShiftLeft: return b >= bits ? 0 : a << b;
    default: return a >> b;
      // clang-format on
  }
}

TEST(RegisterArithmetic, IntegersWrapOrSaturateAndInactiveLanesAreZeroedOrKept) {
  ForEachInteger([]<class T>(T, ElementType type) {
    for (const A arithmetic : {A::kAdd, A::kSub, A::kMul, A::kMulAddDst, A::kDiv, A::kMax, A::kMin,
                               A::kAnd, A::kOr, A::kNot, A::kShiftLeft, A::kShiftRight}) {
      if (sizeof(T) == 1 && IsAnyOf(arithmetic, A::kMul, A::kMulAddDst, A::kDiv)) continue;
      for (const int flags : {0, +kMasked, kMasked | kMerges, +kScalarB, +kSaturates}) {
        if (flags == kSaturates && (sizeof(T) == 8 || arithmetic > A::kMul)) continue;
        Rig rig;
        for (size_t i = 0; i < kBatchBytes / sizeof(T); ++i) {
          if (arithmetic >= A::kShiftLeft) rig.b.At<T>(i) = rig.random() % (8 * sizeof(T) + 3);
          if (arithmetic == A::kDiv && i % 2 == 0) rig.b.At<T>(i) = T(i % 7 - 1);
        }
        Step step = StepFor(kArithmetic, type, arithmetic, flags);
        std::memcpy(&step.scalar, &rig.b.At<T>(3), sizeof(T));
        rig.Run(step);
        for (size_t i = 0; i < kBatchBytes / sizeof(T); ++i) {
          const Wide exact =
              Exactly(arithmetic, rig.a.At<T>(i), rig.b.At<T>(flags == kScalarB ? 3 : i),
                      rig.c.At<T>(i), 8 * sizeof(T));
          T expected = flags == kSaturates ? Clamped<T>(exact) : T(exact);
          if (step.Has(kMasked) && !rig.mask.Bit(i * sizeof(T)))
            expected = step.Has(kMerges) ? rig.old.At<T>(i) : 0;
          ASSERT_EQ(rig.first.At<T>(i), expected)
              << Name(type) << " arithmetic " << Index(arithmetic) << " flags " << flags;
        }
      }
    }
  });
}

float ValueOf(Bank& bank, ElementType type, size_t lane) {
  return type == kF32   ? bank.At<float>(lane)
         : type == kF16 ? F16ToFloat(bank.At<uint16_t>(lane))
                        : Bf16ToFloat(bank.At<uint16_t>(lane));
}

float Rounded(ElementType type, float x) {
  return type == kF32 ? x : type == kF16 ? F16ToFloat(FloatToF16(x)) : Bf16ToFloat(FloatToBf16(x));
}

void Put(Bank& bank, ElementType type, size_t lane, float x) {
  if (type == kF32) bank.At<float>(lane) = x;
  if (type != kF32) bank.At<uint16_t>(lane) = type == kF16 ? FloatToF16(x) : FloatToBf16(x);
}

void FillFloats(Rig& rig, ElementType type, float least, float most) {
  for (Bank* bank : {&rig.a, &rig.b, &rig.c}) {
    for (size_t i = 0; i < kBatchBytes / Bytes(type); ++i)
      Put(*bank, type, i,
          least + (most - least) * static_cast<float>(rig.random() >> 40) * 0x1p-24f);
  }
}

TEST(RegisterArithmetic, FloatsAreWithinTheirUlps) {
  struct Case {
    Opcode opcode;
    A arithmetic;
    double (*exact)(double, double, double);
    double ulps;
  };
  const Case cases[] = {
      {kArithmetic, A::kAdd, [](double a, double b, double) { return a + b; }, 0.5},
      {kArithmetic, A::kMul, [](double a, double b, double) { return a * b; }, 0.5},
      {kArithmetic, A::kDiv, [](double a, double b, double) { return a / b; }, 0.501},
      {kArithmetic, A::kMulAddDst, [](double a, double b, double c) { return a * b + c; }, 0.501},
      {kArithmetic, A::kMulAdd, [](double a, double b, double c) { return a * c + b; }, 0.501},
      {kArithmetic, A::kAbsSub, [](double a, double b, double) { return std::abs(a - b); }, 0.5},
      {kArithmetic, A::kSqrt, [](double a, double, double) { return std::sqrt(a); }, 0.501},
      {kArithmetic, A::kExp, [](double a, double, double) { return std::exp(a); }, 1},
      {kArithmetic, A::kLn, [](double a, double, double) { return std::log(a); }, 1},
      {kLog2, {}, [](double a, double, double) { return std::log2(a); }, 2},
      {kLog10, {}, [](double a, double, double) { return std::log10(a); }, 2}};
  test::ForEachSimdTarget([&] {
    for (const ElementType type : {kF16, kF32}) {
      Rig rig;
      FillFloats(rig, type, 0.1f, 9);
      for (const Case& c : cases) {
        rig.Run(StepFor(c.opcode, type, c.arithmetic, kMasked));
        for (size_t i = 0; i < kBatchBytes / Bytes(type); ++i) {
          const double exact = rig.mask.Bit(i * Bytes(type))
                                   ? c.exact(ValueOf(rig.a, type, i), ValueOf(rig.b, type, i),
                                             ValueOf(rig.c, type, i))
                                   : 0;
          const double ulp =
              exact == 0 ? 0 : std::ldexp(type == kF16 ? 0x1p-10 : 0x1p-23, std::ilogb(exact));
          ASSERT_NEAR(ValueOf(rig.first, type, i), exact, c.ulps * ulp)
              << Name(type) << " case " << &c - cases;
        }
      }
    }
  });
}

TEST(RegisterArithmetic, SubnormalsAreFlushedUnlessAskedFor) {
  Rig rig;
  rig.a.At<float>(0) = 1;
  rig.b.At<float>(0) = -0x1p-127f;
  rig.a.At<float>(1) = -100;
  rig.Run(StepFor(kArithmetic, kF32, A::kDiv));
  EXPECT_EQ(rig.first.At<float>(0), -kInfinity);
  rig.Run(StepFor(kArithmetic, kF32, A::kDiv, kKeepsSubnormals));
  EXPECT_EQ(rig.first.At<float>(0), -0x1p127f);
  rig.Run(StepFor(kArithmetic, kF32, A::kExp));
  EXPECT_EQ(rig.first.At<float>(1), 0);
  rig.Run(StepFor(kArithmetic, kF32, A::kExp, kKeepsSubnormals));
  EXPECT_NEAR(rig.first.At<float>(1), std::exp(-100.0), 0x1p-149);
}

TEST(RegisterArithmetic, CarriesChainAndMullGivesBothHalves) {
  for (const Opcode opcode : {kAddCarry, kSubCarry}) {
    for (const bool carries : {false, true}) {
      Rig rig;
      rig.b.At<uint32_t>(0) = rig.a.At<uint32_t>(0);
      Step step = StepFor(opcode, kU32, 0, kMasked);
      if (carries) step.sources[2] = 4;
      rig.Run(step);
      for (size_t i = 0; i < kBatchBytes / 4; ++i) {
        const int64_t a = rig.a.At<uint32_t>(i);
        const int64_t b = rig.b.At<uint32_t>(i);
        const int64_t exact = opcode == kAddCarry ? a + b + (carries && rig.c.Bit(4 * i))
                                                  : a - b - (carries && !rig.c.Bit(4 * i));
        const bool active = rig.mask.Bit(4 * i);
        ASSERT_EQ(rig.first.At<uint32_t>(i), active ? static_cast<uint32_t>(exact) : 0);
        ASSERT_EQ(rig.second.Bit(4 * i),
                  active && (opcode == kAddCarry ? exact > UINT32_MAX : exact >= 0));
      }
    }
  }
  Rig rig;
  rig.Run(StepFor(kMull, kI32, 0, kMasked));
  for (size_t i = 0; i < kBatchBytes / 4; ++i) {
    ASSERT_EQ(int64_t{rig.second.At<int32_t>(i)} << 32 | rig.first.At<uint32_t>(i),
              rig.mask.Bit(4 * i) ? int64_t{rig.a.At<int32_t>(i)} * rig.b.At<int32_t>(i) : 0);
  }
}

template <class T>
void ExpectComparisons(Rig& rig, ElementType type, std::function<T(Bank&, size_t)> value) {
  const size_t width = Bytes(type);
  for (int mode = 0; mode <= Index(Comparison::kNe); ++mode) {
    rig.Run(StepFor(kCompare, type, mode, kMasked));
    for (size_t bit = 0; bit < kBatchBytes; ++bit) {
      const T a = value(rig.a, bit / width);
      const T b = value(rig.b, bit / width);
      const bool holds[] = {a < b, b < a, a == b, a <= b, a >= b, a != b};
      ASSERT_EQ(rig.first.Bit(bit), bit % width == 0 && rig.mask.Bit(bit) && holds[mode])
          << Name(type) << " mode " << mode;
    }
  }
}

TEST(RegisterCompare, SetsTheLowestBitOfEachActiveLaneAndNanDiffers) {
  Rig rig;
  std::memcpy(rig.b.bytes + 64, rig.a.bytes + 64, 64);
  rig.a.At<float>(0) = NAN;
  ForEachInteger([&]<class T>(T, ElementType type) {
    ExpectComparisons<Wide>(rig, type, [](Bank& bank, size_t i) { return bank.At<T>(i); });
  });
  for (const ElementType type : {kF16, kBf16, kF32})
    ExpectComparisons<float>(rig, type,
                             [=](Bank& bank, size_t i) { return ValueOf(bank, type, i); });
}

TEST(RegisterCast, TheNarrowTypeLiesInItsSlotAndTheMaskIsTheSources) {
  Rig rig;
  for (int part = 0; part < 4; ++part) {
    rig.Run(StepBetween(kCast, kI32, kI8, 0, kMasked, part));
    for (size_t i = 0; i < kBatchBytes / 4; ++i) {
      ASSERT_EQ(rig.first.At<int32_t>(i),
                rig.mask.Bit(4 * i + part) ? rig.a.At<int8_t>(4 * i + part) : 0);
    }
    for (const int flags : {0, +kSaturates, +kMerges}) {
      rig.Run(StepBetween(kCast, kU8, kI32, 0, kMasked | flags, part));
      for (size_t i = 0; i < kBatchBytes; ++i) {
        const int32_t x = rig.a.At<int32_t>(i / 4);
        const bool written = i % 4 == static_cast<size_t>(part) && rig.mask.Bit(i / 4 * 4);
        ASSERT_EQ(rig.first.At<uint8_t>(i),
                  !written ? (flags == kMerges ? rig.old.At<uint8_t>(i) : 0)
                           : (flags == kSaturates ? Clamped<uint8_t>(x) : static_cast<uint8_t>(x)));
      }
    }
  }
  rig.Run(StepBetween(kCast, kI64, kI32, 0, 0, 1));
  for (size_t i = 0; i < kBatchBytes / 8; ++i)
    ASSERT_EQ(rig.first.At<int64_t>(i), rig.a.At<int32_t>(2 * i + 1));
}

TEST(RegisterCast, FourBitElementsMoveInPairs) {
  Rig rig;
  rig.Run(StepBetween(kCast, kF16, kI4, 0, kMasked, 2));
  for (size_t i = 0; i < kBatchBytes / 2; ++i) {
    const size_t byte = i / 2 * 4 + 2;
    const int nibble = rig.a.At<uint8_t>(byte) >> i % 2 * 4 & 15;
    ASSERT_EQ(ValueOf(rig.first, kF16, i), rig.mask.Bit(byte) ? (nibble ^ 8) - 8 : 0);
  }
  rig.Run(StepBetween(kCast, kI4, kI16, 0, kMasked, 3));
  for (size_t i = 0; i < kBatchBytes / 4; ++i) {
    const uint32_t pair = (rig.a.At<uint16_t>(2 * i) & 15) | (rig.a.At<uint16_t>(2 * i + 1) & 15)
                                                                 << 4;
    ASSERT_EQ(rig.first.At<uint32_t>(i), rig.mask.Bit(4 * i) ? pair << 24 : 0);
  }
}

TEST(RegisterCast, FloatsRoundInEachModeAndWrapExceptForInfinities) {
  Rig rig;
  FillFloats(rig, kF32, -50000, 50000);
  for (size_t i = 0; i < 8; ++i) rig.a.At<float>(i) = static_cast<float>(i) - 3.5f;
  const std::pair<Rounding, float (*)(float)> modes[] = {{Rounding::kRint, std::nearbyint},
                                                         {Rounding::kFloor, std::floor},
                                                         {Rounding::kCeil, std::ceil},
                                                         {Rounding::kRound, std::round},
                                                         {Rounding::kTrunc, std::trunc}};
  for (const auto& [rounding, round] : modes) {
    for (const int flags : {0, +kSaturates}) {
      rig.Run(StepBetween(kCast, kI16, kF32, rounding, flags, 1));
      for (size_t i = 0; i < kBatchBytes / 4; ++i) {
        const auto whole = static_cast<int32_t>(round(rig.a.At<float>(i)));
        ASSERT_EQ(rig.first.At<int16_t>(2 * i + 1),
                  flags != 0 ? Clamped<int16_t>(whole) : static_cast<int16_t>(whole));
      }
    }
    rig.Run(StepFor(kTruncate, kF32, rounding));
    for (size_t i = 0; i < kBatchBytes / 4; ++i)
      ASSERT_EQ(rig.first.At<float>(i), round(rig.a.At<float>(i)));
  }
  const float specials[] = {kInfinity, -kInfinity, NAN, 0x1p40f};
  std::memcpy(rig.a.bytes, specials, sizeof(specials));
  rig.Run(StepBetween(kCast, kI32, kF32, Rounding::kRint));
  EXPECT_EQ(std::vector(&rig.first.At<int32_t>(0), &rig.first.At<int32_t>(4)),
            (std::vector{INT32_MAX, INT32_MIN, 0, 0}));
}

TEST(RegisterCast, NarrowFloats) {
  Rig rig;
  const float values[] = {1.5f, 1000, NAN};
  std::memcpy(rig.a.bytes, values, sizeof(values));
  const auto codes = [&](int flags) {
    rig.Run(StepBetween(kCast, kF8E4M3, kF32, Rounding::kRint, flags, 1));
    return std::vector{rig.first.At<int>(0) >> 8, rig.first.At<int>(1) >> 8,
                       rig.first.At<int>(2) >> 8};
  };
  EXPECT_EQ(codes(0), (std::vector{0x3c, 0x7f, 0x7f}));
  EXPECT_EQ(codes(kSaturates), (std::vector{0x3c, 0x7e, 0}));
  EXPECT_EQ(codes(kSaturates | kKeepsNan), (std::vector{0x3c, 0x7e, 0x7f}));
  rig.a.At<uint32_t>(0) = 0xff0081;
  rig.Run(StepBetween(kCast, kBf16, kF8E8M0));
  EXPECT_EQ(ValueOf(rig.first, kBf16, 0), 4);
  EXPECT_TRUE(std::isnan(ValueOf(rig.first, kBf16, 1)));
  Put(rig.a, kBf16, 0, -7);
  rig.Run(StepBetween(kCast, kF8E8M0, kBf16));
  EXPECT_EQ(rig.first.At<uint16_t>(0), 0x81);
}

TEST(RegisterCast, FusedForms) {
  Rig rig;
  FillFloats(rig, kF16, -3, 3);
  rig.Run(StepBetween(kExpSub, kF32, kF16, 0, 0, 1));
  for (size_t i = 0; i < kBatchBytes / 4; ++i) {
    ASSERT_FLOAT_EQ(rig.first.At<float>(i),
                    std::exp(ValueOf(rig.a, kF16, 2 * i + 1) - ValueOf(rig.b, kF16, 2 * i + 1)));
  }
  // 2049 lies halfway between two halves.
  rig.a.At<float>(0) = 683;
  Step step = StepBetween(kMulsCast, kF16, kF32, 0, kScalarB, 1);
  step.scalar = std::bit_cast<uint32_t>(3.0f);
  rig.Run(step);
  EXPECT_EQ(rig.first.At<uint32_t>(0), uint32_t{FloatToF16(2050)} << 16);
}

TEST(RegisterModes, ControlBitsDecideUnlessTheCastHasItsOwn) {
  const auto saturates = [](const Step& step, const Registers& registers) {
    return (FlagsUnder(step, registers) & kSaturates) != 0;
  };
  const Step to_half = StepBetween(kCast, kF16, kF32, Rounding::kRint, kSaturates);
  const Step to_short = StepBetween(kCast, kI16, kI32);
  const Step add = StepFor(kArithmetic, kI32, A::kAdd);
  EXPECT_FALSE(saturates(to_half, {}));
  EXPECT_TRUE(saturates(to_half, {.saturate_floats = true}));
  EXPECT_TRUE(saturates(to_half, {.vector = {.own_saturation = true}}));
  EXPECT_TRUE(saturates(to_short, {}));
  EXPECT_FALSE(saturates(to_short, {.vector = {.wrap_casts = true}}));
  EXPECT_FALSE(saturates(to_short, {.vector = {.own_saturation = true}}));
  EXPECT_TRUE(saturates(StepBetween(kCast, kU32, kI16), {.vector = {.wrap_casts = true}}));
  EXPECT_FALSE(saturates(add, {}));
  EXPECT_TRUE(saturates(add, {.vector = {.saturate_integers = true}}));
  EXPECT_TRUE(saturates(StepFor(kArithmetic, kF16), {.saturate_floats = true}));
  EXPECT_FALSE(saturates(StepFor(kArithmetic, kBf16), {.saturate_floats = true}));
}

float TreeSum(Rig& rig, ElementType type, size_t first, size_t count) {
  if (count == 1) return rig.mask.Bit(first * Bytes(type)) ? ValueOf(rig.a, type, first) : 0;
  return Rounded(type, TreeSum(rig, type, first, count / 2) +
                           TreeSum(rig, type, first + count / 2, count / 2));
}

TEST(RegisterReduce, FloatSumsAreTreesOfNeighbours) {
  test::ForEachSimdTarget([] {
    for (const ElementType type : {kF16, kF32}) {
      Rig rig;
      FillFloats(rig, type, -100, 100);
      const size_t lanes = kRegisterBytes / Bytes(type);
      for (const auto& [opcode, group] :
           {std::pair{kReduce, lanes}, {kReduceBlocks, lanes / 8}, {kReducePairs, 2}}) {
        rig.Run(StepFor(opcode, type, Reduction::kSum, kMasked));
        for (size_t i = 0; i < kRegisters * lanes; ++i) {
          const size_t n = i % lanes;
          ASSERT_EQ(ValueOf(rig.first, type, i),
                    n < lanes / group ? TreeSum(rig, type, i - n + n * group, group) : 0);
        }
      }
    }
  });
}

TEST(RegisterReduce, FloatExtremesGiveTheFirstActiveWinner) {
  Rig rig;
  for (size_t i = 0; i < kBatchBytes / 2; ++i)
    Put(rig.a, kF16, i, static_cast<float>(rig.random() % 9));
  Put(rig.a, kF16, 77, NAN);
  rig.Run(StepFor(kReduce, kF16, Reduction::kMax, kMasked));
  EXPECT_TRUE(std::isnan(ValueOf(rig.first, kF16, 0)));
  EXPECT_EQ(rig.first.At<uint16_t>(1), 77);
  for (size_t first = 128; first < kBatchBytes / 2; first += 128) {
    float best = -kInfinity;
    size_t index = 0;
    for (size_t n = 0; n < 128; ++n) {
      if (!rig.mask.Bit(2 * (first + n)) || ValueOf(rig.a, kF16, first + n) <= best) continue;
      best = ValueOf(rig.a, kF16, first + n);
      index = n;
    }
    EXPECT_EQ(ValueOf(rig.first, kF16, first), best);
    EXPECT_EQ(rig.first.At<uint16_t>(first + 1), index);
    EXPECT_EQ(rig.first.At<uint16_t>(first + 2), 0);
  }
}

TEST(RegisterReduce, Integers) {
  ForEachInteger([]<class T>(T, ElementType type) {
    if (sizeof(T) == 1) return;
    using Sum = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
    constexpr size_t kLanes = kRegisterBytes / sizeof(T);
    Rig sums;
    Rig rig;
    sums.Run(StepFor(kReduce, type, Reduction::kSum, kMasked));
    rig.Run(StepFor(kReduce, type, Reduction::kMin, kMasked));
    for (size_t r = 0; r < kRegisters; ++r) {
      Wide sum = 0;
      T least = std::numeric_limits<T>::max();
      T index = 0;
      for (size_t n = 0, i = r * kLanes; n < kLanes; ++n, ++i) {
        if (!rig.mask.Bit(i * sizeof(T))) continue;
        sum += rig.a.At<T>(i);
        if (rig.a.At<T>(i) < least) index = n;
        least = std::min(least, rig.a.At<T>(i));
      }
      EXPECT_EQ(sums.first.At<Sum>(r * kRegisterBytes / sizeof(Sum)), static_cast<Sum>(sum));
      EXPECT_EQ(rig.first.At<T>(r * kLanes), least);
      EXPECT_EQ(rig.first.At<T>(r * kLanes + 1), sizeof(T) == 8 ? 0 : index);
    }
  });
}

TEST(RegisterReduce, HistogramsAddToTheirCounts) {
  Rig rig;
  for (int form = 0; form < 4; ++form) {
    rig.Run(StepBetween(kHistogram, kU16, kU8, form / 2, kMasked, form % 2));
    for (size_t i = 0; i < 3 * 128; ++i) {
      const size_t bin = i % 128 + form % 2 * 128;
      uint16_t count = rig.b.At<uint16_t>(i);
      for (size_t n = i / 128 * 256; n < i / 128 * 256 + 256; ++n) {
        const uint8_t x = rig.a.At<uint8_t>(n);
        count += rig.mask.Bit(n) && (x == bin || (form >= 2 && x < bin));
      }
      ASSERT_EQ(rig.first.At<uint16_t>(i), count);
    }
  }
}

TEST(RegisterMoves, EachLaneComesFromWhereTheManualSays) {
  ForEachInteger([]<class T>(T, ElementType type) {
    constexpr size_t kLanes = kRegisterBytes / sizeof(T);
    Rig rig;
    const auto active = [&](size_t i) { return rig.mask.Bit(i * sizeof(T)); };
    // expected(base, n) gives lane n of the register that starts at lane `base`.
    const auto expect = [&](const Step& step, std::function<T(size_t, size_t)> expected) {
      rig.Run(step);
      const bool two = KindOfResult(step, 1) == RegisterKind::kData;
      for (size_t i = 0; i < kRegisters * kLanes; ++i) {
        const size_t n = i % kLanes;
        ASSERT_EQ(rig.first.At<T>(i), expected(i - n, n)) << Name(type) << Index(step.opcode);
        ASSERT_TRUE(!two || rig.second.At<T>(i) == expected(i - n, kLanes + n));
      }
    };
    expect(StepFor(kSelect, type, 0, kMasked), [&](size_t base, size_t n) {
      return (active(base + n) ? rig.a : rig.b).template At<T>(base + n);
    });
    expect(StepFor(kXor, type),
           [&](size_t base, size_t n) { return rig.a.At<T>(base + n) ^ rig.b.At<T>(base + n); });
    expect(StepFor(kDuplicate, type, 0, kMasked | kMerges, 1), [&](size_t base, size_t n) {
      return active(base + n) ? rig.b.At<T>(base + kLanes - 1) : rig.old.At<T>(base + n);
    });
    expect(StepFor(kInterleave, type),
           [&](size_t base, size_t n) { return (n % 2 == 0 ? rig.a : rig.b).At<T>(base + n / 2); });
    expect(StepFor(kDeInterleave, type), [&](size_t base, size_t n) {
      const size_t from = n % kLanes * 2 + n / kLanes;
      return (from < kLanes ? rig.a : rig.b).At<T>(base + from % kLanes);
    });
    if (std::is_signed_v<T>) {
      Step down = StepFor(kArange, type, 0, 0, 1);
      down.scalar = 100;
      expect(down, [&](size_t, size_t n) { return T(100 + kLanes - 1 - n); });
    }
    if (sizeof(T) == 8) return;
    expect(StepFor(kPermute, type), [&](size_t base, size_t n) {
      return rig.a.At<T>(base + (rig.b.At<T>(base + n) & (kLanes - 1)));
    });
    expect(StepFor(kSqueeze, type, 0, kMasked), [&](size_t base, size_t n) {
      for (size_t i = base; i < base + kLanes; ++i) {
        if (active(i) && n-- == 0) return rig.a.At<T>(i);
      }
      return T{};
    });
    expect(StepFor(kUnsqueeze, type, 0, kMasked), [&](size_t base, size_t n) {
      T count = 0;
      for (size_t i = base; i < base + n; ++i) count += active(i);
      return count;
    });
  });
}

TEST(RegisterMoves, PacksAndFloatRanges) {
  Rig rig;
  rig.Run(StepBetween(kPack, kU16, kI32, 0, 0, 1));
  for (size_t i = 0; i < kBatchBytes / 2; ++i)
    ASSERT_EQ(rig.first.At<uint16_t>(i),
              i % 128 < 64 ? 0 : rig.a.At<uint16_t>(i / 128 * 128 + i % 64 * 2));
  rig.Run(StepBetween(kUnPack, kI32, kI16, 0, 0, 1));
  for (size_t i = 0; i < kBatchBytes / 4; ++i)
    ASSERT_EQ(rig.first.At<int32_t>(i), rig.a.At<int16_t>(i / 64 * 128 + 64 + i % 64));
  rig.Run(StepBetween(kUnPack, kU64, kU32));
  for (size_t i = 0; i < kBatchBytes / 8; ++i)
    ASSERT_EQ(rig.first.At<uint64_t>(i), rig.a.At<uint32_t>(i / 32 * 64 + i % 32));
  Step range = StepFor(kArange, kF16);
  range.scalar = FloatToF16(-2.5f);
  rig.Run(range);
  for (size_t i = 0; i < kBatchBytes / 2; ++i)
    ASSERT_EQ(ValueOf(rig.first, kF16, i), static_cast<float>(i % 128) - 2.5f);
}

TEST(RegisterMasks, EachBitComesFromWhereTheManualSays) {
  Rig rig;
  const auto expect = [&](const Step& step, const std::function<bool(size_t, size_t)>& expected) {
    rig.Run(step);
    const bool two = KindOfResult(step, 1) == RegisterKind::kMask;
    for (size_t i = 0; i < kBatchBytes; ++i) {
      const size_t n = i % 256;
      ASSERT_EQ(rig.first.Bit(i), expected(i - n, n))
          << Name(step.type) << " opcode " << Index(step.opcode) << " mode " << +step.mode;
      ASSERT_TRUE(!two || rig.second.Bit(i) == expected(i - n, 256 + n));
    }
  };
  for (const ElementType type : {kU8, kU16, kU32, kU64}) {
    const size_t w = Bytes(type);
    for (const auto& [pattern, lanes] : {std::pair<Pattern, size_t>{Pattern::kAll, 256},
                                         {Pattern::kVl1, 1},
                                         {Pattern::kVl3, 3},
                                         {Pattern::kVl8, 8},
                                         {Pattern::kVl128, 128},
                                         {Pattern::kHalf, 128 / w},
                                         {Pattern::kQuarter, 64 / w},
                                         {Pattern::kNone, 0}}) {
      expect(StepFor(kMaskPattern, type, pattern),
             [&](size_t, size_t n) { return n % w == 0 && n / w < lanes; });
    }
    expect(StepFor(kMaskPattern, type, Pattern::kM3),
           [&](size_t, size_t n) { return n % (3 * w) == 0; });
    Step leading = StepFor(kMaskLeading, type);
    for (const uint64_t lanes : {17U, 64U, UINT32_MAX}) {
      leading.scalar = lanes;
      expect(leading, [&](size_t, size_t n) { return n % w == 0 && n / w < lanes; });
    }
    expect(StepFor(kMaskInterleave, type), [&](size_t base, size_t n) {
      return (n / w % 2 == 0 ? rig.a : rig.b).Bit(base + n / w / 2 * w + n % w);
    });
    expect(StepFor(kMaskDeInterleave, type), [&](size_t base, size_t n) {
      const size_t from = (n % 256 / w * 2 + n / 256) * w + n % w;
      return (from < 256 ? rig.a : rig.b).Bit(base + from % 256);
    });
    if (w != 2 && w != 4) continue;
    expect(StepFor(kMaskFromBits, type, 0, 0, 13),
           [&](size_t base, size_t n) { return rig.a.Bit(8 * base + (13 * 256 + n) / w); });
    expect(StepFor(kMaskFromSpr, type), [&](size_t, size_t n) { return rig.a.Bit(n / w); });
  }
  expect(StepFor(kMaskPack, kU8, 0, 0, 1),
         [&](size_t base, size_t n) { return n >= 128 && rig.a.Bit(base + n % 128 * 2); });
  expect(StepFor(kMaskUnPack, kU8, 0, 0, 1),
         [&](size_t base, size_t n) { return n % 2 == 0 && rig.a.Bit(base + 128 + n / 2); });
  for (int logic = 0; logic <= Index(MaskLogic::kSelect); ++logic) {
    expect(StepFor(kMaskLogic, kU8, logic, kMasked), [&](size_t base, size_t n) {
      const bool a = rig.a.Bit(base + n);
      const bool b = rig.b.Bit(base + n);
      const bool results[] = {a, !a, a && b, a || b, a != b, a};
      return rig.mask.Bit(base + n) ? results[logic] : logic == Index(MaskLogic::kSelect) && b;
    });
  }
}

TEST(RegisterTypes, WhatTheChipLacksIsRefusedByName) {
  const auto refusal = [](const Step& step) -> std::string {
    try {
      Rig::Check(step);
    } catch (const KernelFault& fault) {
      return fault.what();
    }
    return "";
  };
  const std::pair<Step, const char*> cases[] = {
      {StepFor(kArithmetic, kBf16, A::kExp), "Call: bf16 is not supported"},
      {StepFor(kArithmetic, kI8, A::kMul), "i8 is not supported"},
      {StepFor(kReduceBlocks, kI64), "i64 is not supported"},
      {StepBetween(kCast, kI8, kF32, Rounding::kRint), "f32 to i8 is not supported"},
      {StepBetween(kCast, kBf16, kF32, Rounding::kOdd), "does not take CAST_ODD"},
      {StepBetween(kCast, kF16, kF32, Rounding::kRint, 0, 2), "must be 0 to 1"},
      {StepBetween(kPack, kU8, kU32), "u32 to u8 is not supported"}};
  for (const auto& [step, words] : cases)
    EXPECT_NE(refusal(step).find(words), std::string::npos) << refusal(step) << " lacks " << words;
}

}  // namespace
}  // namespace aicsim::isa::reg
