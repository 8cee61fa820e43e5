// The high-level functions and forms that only 3510 has, against closed forms.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "kernel_operator.h"
#include "kernels/api/highlevel/dynamic_broadcast.h"
#include "kernels/api/highlevel/logic.h"
#include "kernels/api/highlevel/math_algorithms.h"
#include "kernels/api/highlevel/philox.h"
#include "kernels/api/highlevel/radix_sort.h"
#include "kernels/api/highlevel/scaling.h"
#include "sim/runtime/session.h"
#include "tests/kernels/vector/ub_bench.h"
#include "tiling/tiling_api.h"

namespace aicsim::test {
namespace {

using namespace AscendC;

constexpr uint32_t kCount = 333;
constexpr Real kInfinity = std::numeric_limits<Real>::infinity();

class Only3510 : public testing::Test {
 protected:
  // The call writes expected(i) to each of the first elements, and nothing else.
  void Check(Area area, const std::function<Real(size_t)>& expected,
             const std::function<void()>& call, size_t count = kCount, Real tolerance = 0) {
    for (size_t i = 0; i < count; ++i) {
      const Real value = expected(i);
      ub.Expect(area, i, value, std::isfinite(value) ? tolerance * std::abs(value) : 0);
    }
    ub.Check(area, call);
  }

  template <class T>
  void CheckLogic() {
    const TensorAt<T> a(0), b(1), y(2);
    const TensorAt<bool> truth(3);
    for (uint32_t i = 0; i < kCount; ++i) {
      ub.Set(a, i, i % 3 * 7);
      ub.Set(b, i, i % 5);
    }
    const auto first = [](size_t i) { return i % 3 * 7; };
    Check(truth, [](size_t i) { return i % 3 && i % 5; }, [&] { LogicalAnd(truth, a, b, kCount); });
    Check(truth, [](size_t i) { return i % 3 || i % 5; }, [&] { LogicalOr(truth, a, b, kCount); });
    Check(truth, [](size_t i) { return !(i % 3); }, [&] { LogicalNot(truth, a, kCount); });
    Check(truth, [](size_t i) { return i % 3 != 0; }, [&] { LogicalAnds(truth, T(2), a, kCount); });
    // The second tensor stands for its first element, which is zero.
    Check(truth, [](size_t i) { return i % 3 != 0; }, [&] { LogicalOrs(truth, a, b, kCount); });
    const auto differ = [](size_t i) { return (i % 3 == 0) != (i % 5 == 0); };
    Check(truth, differ, [&] { LogicalXor(truth, a, b, kCount); });
    Check(
        y, [&](size_t i) { return differ(i) ? first(i) : 9; },
        [&] { Where(y, a, T(9), truth, kCount); });
    Check(
        y, [&](size_t i) { return std::clamp<size_t>(first(i), i % 5, 8); },
        [&] { Clamp(y, a, b, T(8), kCount); });
    if constexpr (std::is_integral_v<T>) {
      Check(y, [&](size_t i) { return first(i) & i % 5; }, [&] { BitwiseAnd(y, a, b, kCount); });
      Check(y, [&](size_t i) { return first(i) | i % 5; }, [&] { BitwiseOr(y, a, b, kCount); });
      Check(y, [&](size_t i) { return first(i) ^ i % 5; }, [&] { BitwiseXor(y, a, b, kCount); });
      Check(
          y, [&](size_t i) { return static_cast<T>(~first(i)); },
          [&] { BitwiseNot(y, a, kCount); });
    }
  }

  template <class T>
  void CheckSort(Real least, Real most) {
    static constexpr SortConfig kDown = {SortType::RADIX_SORT, true};
    const TensorAt<T> x(0), y(1);
    const TensorAt<uint32_t> places(2);
    ub.Fill(x, least, most);
    const std::vector<Real> keys = ub.Values(x, kCount);
    std::vector<uint32_t> order(kCount);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t i) { return keys[i]; });
    Check(
        places, [&](size_t i) { return order[i]; },
        [&] { Sort<T, false, kDown>(y, places, x, space, kCount); });
    Check(
        y, [&](size_t i) { return keys[order[kCount - 1 - i]]; },
        [&] { Sort<T>(y, x, space, kCount); });
  }

  sim::Session session{sim::SessionOptions{.platform = k3510, .quiet = true}};
  UbBench ub{k3510};
  const LocalTensor<uint8_t> space{TPosition::VECCALC, (kAreas - 1) * kAreaBytes, kAreaBytes};
};

TEST_F(Only3510, LogicTakesEveryWidth) {
  CheckLogic<int8_t>();
  CheckLogic<uint16_t>();
  CheckLogic<bfloat16_t>();
  CheckLogic<float>();
  CheckLogic<int64_t>();
}

TEST_F(Only3510, SpecialFloatsAreClassified) {
  const TensorAt<float> x(0), y(1), other(3);
  const TensorAt<bool> truth(2);
  const Real values[] = {0, -2.5, 3.5, kInfinity, -kInfinity, NAN, 3e30L, 1e-40L};
  constexpr size_t kValues = std::size(values);
  for (size_t i = 0; i < kValues; ++i) {
    ub.Set(x, i, values[i]);
    ub.Set(other, i, values[i * 3 % kValues]);
  }
  const auto at = [&](size_t i) { return ub.Get(x, i); };
  Check(
      truth, [&](size_t i) { return std::isnan(at(i)); }, [&] { IsNan(truth, x, kValues); },
      kValues);
  Check(
      y, [&](size_t i) { return std::isinf(at(i)); }, [&] { IsInf(y, x, space, kValues); },
      kValues);
  Check(
      truth, [&](size_t i) { return std::isfinite(at(i)); }, [&] { IsFinite(truth, x, kValues); },
      kValues);
  Check(y, [&](size_t i) { return std::rint(at(i)); }, [&] { Rint(y, x, kValues); }, kValues);
  Check(
      y, [&](size_t i) { return std::clamp<Real>(at(i), -1, 1); },
      [&] { Clamp(y, x, -1.0f, 1.0f, kValues); }, kValues);
  Check(
      y, [&](size_t i) { return std::hypot(at(i), ub.Get(other, i)); },
      [&] { Hypot(y, x, other, kValues); }, kValues, 3e-7);
}

TEST_F(Only3510, FmaRoundsOnce) {
  const TensorAt<float> a(0), b(1), c(2), y(3);
  for (const Area area : {Area(a), Area(b), Area(c)}) ub.Fill(area, -2, 2);
  Check(
      y, [&](size_t i) { return std::fmaf(ub.Get(a, i), ub.Get(b, i), ub.Get(c, i)); },
      [&] { Fma(y, a, b, c, kCount); });
}

TEST_F(Only3510, PreciseAlgorithmsHoldOverTheWholeRange) {
  static constexpr FmodConfig kIterated = {FmodAlgo::ITERATION_COMPENSATION};
  static constexpr TanhConfig kCompensated = {TanhAlgo::SUBSECTION_COMPENSATION};
  const TensorAt<float> x(0), divisors(1), y(2), cosines(3);
  ub.Fill(x, -2, 2);
  ub.Fill(divisors, -9, 9);
  for (uint32_t i = 0; i < kCount; ++i)
    ub.Set(x, i, std::ldexp(ub.Get(x, i), static_cast<int>(i % 157) - 30));
  Check(
      y, [&](size_t i) { return std::fmod(ub.Get(x, i), ub.Get(divisors, i)); },
      [&] { Fmod<float, false, kIterated>(y, x, divisors, space, kCount); });
  Check(
      y, [&](size_t i) { return std::tanh(ub.Get(x, i)); },
      [&] { Tanh<float, false, kCompensated>(y, x, space, kCount); }, kCount, 1e-6);
  ub.Run([&] { SinCos(y, cosines, x, space, kCount); });
  for (uint32_t i = 0; i < kCount; ++i) {
    EXPECT_NEAR(ub.Get(y, i), std::sin(ub.Get(x, i)), 1e-6) << ub.Get(x, i);
    EXPECT_NEAR(ub.Get(cosines, i), std::cos(ub.Get(x, i)), 1e-6) << ub.Get(x, i);
  }
}

TEST_F(Only3510, EitherResultOfSinCosMayReplaceTheSource) {
  const TensorAt<float> sines(0), cosines(1);
  for (const TensorAt<float>& x : {sines, cosines}) {
    ub.Fill(x, -9, 9);
    const std::vector<Real> angles = ub.Values(x, kCount);
    EXPECT_THAT(ub.Try([&] { SinCos(sines, cosines, x, space, kCount); }),
                testing::HasSubstr("the manual forbids"));
    for (uint32_t i = 0; i < kCount; ++i) {
      ASSERT_NEAR(ub.Get(sines, i), std::sin(angles[i]), 1e-6);
      ASSERT_NEAR(ub.Get(cosines, i), std::cos(angles[i]), 1e-6);
    }
  }
}

TEST_F(Only3510, PowerAndReductionsTakeIntegers) {
  const TensorAt<int8_t> base(0), exponent(1), power(2);
  ub.Fill(base, -3, 3);
  ub.Fill(exponent, 0, 4);
  Check(
      power, [&](size_t i) { return std::pow(ub.Get(base, i), ub.Get(exponent, i)); },
      [&] { Power(power, base, exponent, space, kCount); });
  const TensorAt<int64_t> x(0), sums(1);
  ub.Fill(x, -1e15, 1e15);
  const uint32_t shape[] = {5, 11};
  Check(
      sums,
      [&](size_t row) {
        const std::vector<Real> terms = ub.Values(x, 11, row * 11);
        return std::accumulate(terms.begin(), terms.end(), Real{0});
      },
      [&] { ReduceSum<int64_t, Pattern::Reduce::AR>(sums, x, space, shape, true); }, 5);
}

TEST_F(Only3510, ReductionsTakeRowsWithoutPadding) {
  using namespace Pattern::Reduce;
  const TensorAt<int8_t> x(0), y(1);
  const TensorAt<float> floats(2), sums(3);
  const TensorAt<uint8_t> room(4);
  const uint32_t shape[] = {7, 13};
  for (size_t i = 0; i < 91; ++i) {
    ub.Set(x, i, i);
    ub.Set(floats, i, i);
  }
  Check(
      y, [](size_t row) { return row * 13 + 12; },
      [&] { ReduceMax<int8_t, AR>(y, x, room, shape, false); }, 7);
  Check(
      y, [](size_t column) { return 78 + column; },
      [&] { ReduceMax<int8_t, RA>(y, x, room, shape, false); }, 13);
  Check(
      sums, [](size_t column) { return 13 * 21 + 7 * column; },
      [&] { ReduceSum<float, RA>(sums, floats, room, shape, false); }, 13);
  EXPECT_TRUE(Mentions(ub.Try([&] { ReduceAny<float, AR>(sums, floats, room, shape, true); }),
                       "error misaligned: ReduceAny"));
  EXPECT_TRUE(Mentions(ub.Try([&] { ReduceProd<float, RA>(sums, floats, room, shape, true); }),
                       "error misaligned: ReduceProd"));
}

// The answers are those that the authors publish with Random123.
TEST_F(Only3510, PhiloxGivesTheKnownAnswers) {
  const TensorAt<uint32_t> y(0), rows(1);
  const uint32_t of_pi[] = {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1};
  Check(
      y, [&](size_t i) { return of_pi[i]; },
      [&] {
        PhiloxRandom<10>(y, {0xa4093822, 0x299f31d0},
                         {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 4);
      },
      4);
  // The counter wraps to zero.
  const PhiloxCounter last = {~0U, ~0U, ~0U, ~0U};
  ub.Run([&] { PhiloxRandom<10>(y, {0, 0}, last, 63); });
  EXPECT_EQ(ub.Values(y, 4, 4),
            (std::vector<Real>{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  Check(
      rows, [&](size_t i) { return ub.Get(y, i / 8 * 20 + i % 8); },
      [&] { PhiloxRandom<10>(rows, {0, 0}, last, PhiloxRandomParams{20, 3, 8}); }, 24);
}

TEST_F(Only3510, SortIsStableForEveryType) {
  CheckSort<int8_t>(-20, 20);
  CheckSort<bfloat16_t>(-3, 3);
  CheckSort<uint32_t>(0, 4e9);
  CheckSort<int64_t>(-1e18, 1e18);
}

TEST_F(Only3510, TopKSelectsByRadix) {
  static constexpr TopKConfig kSmallest = {TopKAlgo::RADIX_SELECT, TopKOrder::SMALLEST, true};
  const TensorAt<int16_t> x(0), y(1);
  const TensorAt<int32_t> places(2);
  for (int i = 0; i < 96; ++i) ub.Set(x, i, 50 - i);
  Check(
      places, [](size_t i) { return 29 - i % 3; },
      [&] {
        TopK<int16_t, false, false, false, TopKMode::TOPK_NSMALL, kSmallest>(
            y, places, x, {}, {}, space, 3, TopkTiling{}, {3, 32, 30});
      },
      9);
  EXPECT_EQ(ub.Values(y, 3, 6), (std::vector<Real>{-43, -42, -41}));
}

TEST_F(Only3510, AxesAreBroadcastAndSwapped) {
  const TensorAt<int8_t> x(0), y(1);
  ub.Fill(x, -100, 100);
  const uint32_t from[] = {3, 1, 5, 1};
  const uint32_t to[] = {3, 4, 5, 7};
  Check(
      y, [&](size_t i) { return ub.Get(x, i / 140 * 5 + i / 7 % 5); },
      [&] {
        BroadcastTiling tiling;
        GetBroadcastTilingInfo<int8_t>(4, to, from, false, tiling);
        Broadcast(y, x, to, from, &tiling);
      },
      420);
  ConfusionTransposeTiling tiling;
  GetTransposeTilingInfo(ge::Shape({3, 4, 5}), 0, 1, 15, tiling);
  Check(
      y, [&](size_t i) { return ub.Get(x, i % 3 * 20 + i / 3 % 4 * 5 + i / 12); },
      [&] { Transpose(y, x, TransposeType::TRANSPOSE_ND2ND_210, tiling); }, 60);
}

TEST_F(Only3510, FactorsAreSpreadByPolicy) {
  static constexpr QuantizeConfig kTokens = {QuantizePolicy::PER_TOKEN, true,
                                             RoundMode::CAST_FLOOR};
  static constexpr AntiQuantizeConfig kAlongRows = {AntiQuantizePolicy::PER_GROUP, true, 1};
  static constexpr DequantizeConfig kDownColumns = {DequantizePolicy::PER_GROUP, false, 0};
  const TensorAt<float> x(0), scales(1), offsets(2), y(3);
  const TensorAt<int8_t> bytes(4);
  const TensorAt<int32_t> sums(5);
  constexpr uint32_t kRows = 40, kColumns = 96, kAll = kRows * kColumns;
  ub.Fill(sums, -100, 100);
  for (uint32_t i = 0; i < kAll; ++i) {
    ub.Set(x, i, i % 97 / 4.0 - 12);
    ub.Set(scales, i, i % 7 / 2.0);
    ub.Set(offsets, i, i % 5);
  }
  const auto scale = [&](size_t i) { return ub.Get(scales, i); };
  Check(
      bytes, [&](size_t i) { return std::floor(ub.Get(x, i) * scale(i / kColumns) + 3); },
      [&] { Quantize<kTokens>(bytes, x, scales, 3.0f, {kRows, kColumns}); }, kAll);
  Check(
      y, [&](size_t i) { return (ub.Get(bytes, i) + ub.Get(offsets, i / 32)) * scale(i / 32); },
      [&] { AntiQuantize<kAlongRows>(y, bytes, scales, offsets, {kRows, kColumns, 32}); }, kAll);
  Check(
      y,
      [&](size_t i) {
        return ub.Get(sums, i) * scale(i / kColumns / 32 * kColumns + i % kColumns);
      },
      [&] { Dequantize<kDownColumns>(y, sums, scales, 0, {kRows, kColumns, 32}); }, kAll);
}

TEST_F(Only3510, AntiQuantizeRoundsOnce) {
  static constexpr AntiQuantizeConfig kChannels = {AntiQuantizePolicy::PER_CHANNEL, true, -1};
  const TensorAt<int8_t> x(0);
  const TensorAt<half> scales(1), offsets(2), y(3);
  ub.Fill(x, -100, 100);
  ub.Fill(scales, 1, 2);
  ub.Fill(offsets, 1, 2);
  Check(
      y,
      [&](size_t i) {
        const Real exact = (ub.Get(x, i) + ub.Get(offsets, i % 64)) * ub.Get(scales, i % 64);
        return RoundTo(ElementType::kF16, RoundTo(ElementType::kF32, exact));
      },
      [&] { AntiQuantize<kChannels>(y, x, scales, offsets, {4, 64}); }, 256);
}

TEST_F(Only3510, NarrowFloatsAreQuantisedAndRestored) {
  static constexpr QuantizeConfig kGroups = {QuantizePolicy::PER_GROUP, false};
  const TensorAt<half> x(0), ones(1), y(2);
  const TensorAt<uint8_t> bytes(3), exponents(4);
  const Real fp4_values[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
  for (uint32_t i = 0; i < 128; ++i) {
    ub.Set(x, i, fp4_values[i % 8]);
    ub.Set(ones, i, 1);
    ub.Set(exponents, i, 126 + i);
  }
  // 2 x + 1 in E4M3.
  const Real codes[] = {0x38, 0x40, 0x44, 0x48, 0x4a, 0x4e, 0x51, 0x55};
  Check(
      bytes, [&](size_t i) { return codes[i % 8]; },
      [&] { AscendQuant(bytes.ReinterpretCast<fp8_e4m3fn_t>(), x, 2.0f, 1.0f, 128); }, 128);
  Check(
      y, [&](size_t i) { return std::ldexp(fp4_values[i % 8], static_cast<int>(i / 32) - 1); },
      [&] {
        LocalTensor<fp4x2_e2m1_t> nibbles = bytes.ReinterpretCast<fp4x2_e2m1_t>();
        Quantize<kGroups>(nibbles, x, ones, 0.0f, {2, 64, 32});
        static constexpr AntiQuantizeConfig kScaled = {AntiQuantizePolicy::PER_GROUP, false};
        AntiQuantize<kScaled>(y, nibbles, exponents.ReinterpretCast<fp8_e8m0_t>(), 0.0f,
                              {2, 64, 32});
      },
      128);
}

TEST_F(Only3510, WelfordCorrectsTheVariance) {
  static constexpr WelfordFinalizeConfig kCorrected = {true};
  const TensorAt<float> means(0), squares(1), mean(2), variance(3);
  for (uint32_t i = 0; i < 8; ++i) {
    ub.Set(means, i, i);
    ub.Set(squares, i, 0);
  }
  Check(
      variance, [](size_t) { return 6; },
      [&] {
        WelfordFinalize<false, kCorrected>(mean, variance, means, squares, space,
                                           {1, 8, 1, 8, 0, 0, 1.0f / 8, 1.0f / 8, 1.0f / 7});
      },
      1, 1e-6);
}

TEST_F(Only3510, DivisionByMagicIsExact) {
  for (const uint32_t divisor : {1U, 3U, 64U, 1000003U, 0x7fffffffU}) {
    uint32_t magic = 0, shift = 0;
    uint64_t wide_magic = 0, wide_shift = 0;
    ub.Run([&] {
      GetUintDivMagicAndShift(magic, shift, divisor);
      GetUintDivMagicAndShift<uint64_t>(wide_magic, wide_shift, divisor);
    });
    for (const uint64_t n : {0U, 999U, 0x7fffffffU}) {
      EXPECT_EQ(((n * magic >> 32) + n) >> shift, n / divisor);
      const uint64_t wide = n << 31;
      EXPECT_EQ((static_cast<uint64_t>(__uint128_t{wide} * wide_magic >> 64) + wide) >> wide_shift,
                wide / divisor);
    }
  }
}

}  // namespace
}  // namespace aicsim::test
