#include "tests/kernels/vector/ub_bench.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using enum RoundMode;
using Modes = std::vector<RoundMode>;

const Modes kExact = {CAST_NONE};
const Modes kRounded = {CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC};
constexpr uint32_t kCount = 1100;

// Values of every magnitude, with ties at every position, and the special ones.
void FillHardValues(UbBench& ub, Area src) {
  std::mt19937_64 random(3);
  for (size_t i = 0; i < kCount; ++i) {
    const Real few_bits = static_cast<int32_t>(random()) >> random() % 32;
    const int least = IsFloat(src.type) ? (i % 4 == 0 ? -160 : -30) : 0;
    const int most = IsFloat(src.type) ? (i % 4 == 0 ? 100 : 3) : i % 2 * 32;
    ub.Set(src, i, std::ldexp(few_bits, least + static_cast<int>(random() % (most - least + 1))));
  }
  if (!IsFloat(src.type)) return;
  size_t at = 0;
  for (const Real value : std::vector<Real>{NAN, INFINITY, 0.5, 1.5, 2.5, 0.49999997, 65519, 65520,
                                            2147483648.0, 3.4e38, 0x1p-25, 2049, 257}) {
    ub.Set(src, at++, value);
    ub.Set(src, at++, -value);
  }
}

void CheckModes(UbBench& ub, Area dst, Area src, const Modes& modes,
                const std::function<void(RoundMode)>& cast) {
  FillHardValues(ub, src);
  for (const RoundMode mode : modes) {
    SCOPED_TRACE(std::string(Name(src.type)) + " to " + Name(dst.type) + ", mode " +
                 std::to_string(static_cast<int>(mode)));
    for (size_t i = 0; i < kCount; ++i) {
      const Real value = ub.Get(src, i);
      const bool to_whole = src.type == dst.type;
      ub.Expect(dst, i,
                !to_whole               ? RoundTo(dst.type, value, mode)
                : std::abs(value) < 1e9 ? RoundTo(ElementType::kI64, value, mode)
                                        : value);
    }
    ub.Check(dst, [&] { cast(mode); });
  }
}

template <class From, class... To>
void CheckCasts(UbBench& ub, const Modes& modes) {
  const TensorAt<From> src(1);
  (CheckModes(ub, TensorAt<To>(0), src, modes,
              [&](RoundMode mode) { Cast(TensorAt<To>(0), src, mode, kCount); }),
   ...);
}

TEST(Cast, EveryPairOf2201) {
  UbBench ub;
  CheckCasts<float, half>(ub, {CAST_NONE, CAST_ODD});
  CheckCasts<float, half, bfloat16_t, float, int16_t, int32_t, int64_t>(ub, kRounded);
  CheckCasts<half, int4b_t, int8_t, uint8_t, int16_t, int32_t>(ub, kRounded);
  CheckCasts<half, float, int8_t>(ub, kExact);
  CheckCasts<bfloat16_t, float>(ub, kExact);
  CheckCasts<bfloat16_t, int32_t>(ub, kRounded);
  CheckCasts<int4b_t, half>(ub, kExact);
  CheckCasts<int8_t, half>(ub, kExact);
  CheckCasts<uint8_t, half>(ub, kExact);
  CheckCasts<int16_t, half>(ub, kRounded);
  CheckCasts<int16_t, half, float>(ub, kExact);
  CheckCasts<int32_t, float>(ub, kRounded);
  CheckCasts<int32_t, int16_t, int64_t, float>(ub, kExact);
  CheckCasts<int64_t, float>(ub, kRounded);
  CheckCasts<int64_t, int32_t>(ub, kExact);
}

TEST(Cast, FurtherPairsOf3510) {
  UbBench ub(k3510);
  CheckCasts<half, bfloat16_t>(ub, kRounded);
  CheckCasts<bfloat16_t, half>(ub, kRounded);
  CheckCasts<int4b_t, int16_t, bfloat16_t>(ub, kExact);
  CheckCasts<int8_t, int16_t, int32_t>(ub, kExact);
  CheckCasts<uint8_t, uint16_t, uint32_t>(ub, kExact);
  CheckCasts<int16_t, int4b_t, uint8_t, int32_t, uint32_t>(ub, kExact);
  CheckCasts<uint16_t, uint8_t, uint32_t>(ub, kExact);
  CheckCasts<int32_t, uint8_t, uint16_t>(ub, kExact);
  CheckCasts<uint32_t, uint8_t, int16_t, uint16_t>(ub, kExact);
}

template <class T>
void CheckTruncate(UbBench& ub) {
  const TensorAt<T> dst(0), src(1);
  CheckModes(ub, dst, src, {CAST_FLOOR}, [&](auto) { Truncate<T, CAST_FLOOR>(dst, src, kCount); });
  CheckModes(ub, dst, src, {CAST_ROUND}, [&](auto) { Truncate<T, CAST_ROUND>(dst, src, kCount); });
}

TEST(Cast, TruncateKeepsTheType) {
  UbBench ub(k3510);
  CheckTruncate<half>(ub);
  CheckTruncate<bfloat16_t>(ub);
  CheckTruncate<float>(ub);
}

TEST(Cast, MulsCastRoundsTiesAway) {
  UbBench ub(k3510);
  const TensorAt<half> dst(0);
  const TensorAt<float> src(1);
  for (int i = 0; i < 300; ++i) {
    ub.Set(src, i, 37 * (i - 150));
    ub.Expect(dst, i, RoundTo(dst.type, 3 * ub.Get(src, i), CAST_ROUND));
  }
  ub.Check(dst, [&] { MulsCast(dst, src, 3.0f, 300); });
}

TEST(Cast, TheNarrowSideFillsHalfARepeat) {
  UbBench ub;
  const TensorAt<half> dst(0);
  const TensorAt<float> src(1);
  ub.Fill(src, -9, 9);
  for (size_t i = 0; i < 100; ++i)
    ub.Expect(dst, i / 50 * 160 + i % 50 / 16 * 32 + i % 50 % 16,
              ub.Get(src, i / 50 * 64 + i % 50));
  ub.Check(dst, [&] { Cast(dst, src, CAST_NONE, 50, 2, {2, 1, 10, 8}); });
}

TEST(Cast, WrapsWithSaturationOff) {
  UbBench ub;
  const TensorAt<int16_t> dst(0);
  const TensorAt<float> src(1);
  ub.Fill(src, -1e6, 1e6);
  for (size_t i = 0; i < 99; ++i) ub.Expect(dst, i, std::trunc(ub.Get(src, i)));
  ub.Check(dst, [&] {
    SetSaturationFlag<SaturationMode::CAST>(false);
    Cast(dst, src, CAST_TRUNC, 99);
  });
}

TEST(Cast, ScalesInt32ToHalf) {
  UbBench ub;
  const TensorAt<half> dst(0);
  const TensorAt<int32_t> src(1);
  ub.Fill(src, -300000, 300000);
  for (size_t i = 0; i < 200; ++i) ub.Expect(dst, i, ub.Get(src, i % 128) * 0.25L);
  ub.Check(dst, [&] {
    SetDeqScale(half(0.25f));
    Cast(dst, src, CAST_NONE, 128);
    CastDequant(dst[128], src, 72);
  });
}

TEST(Cast, QuantisesIntoHalfBlocks) {
  UbBench ub;
  const TensorAt<int8_t> dst(0);
  const TensorAt<int16_t> src(1);
  ub.Fill(src, -200, 200);
  VdeqInfo info;
  for (int lane = 0; lane < 16; ++lane) {
    info.vdeqScale[lane] = static_cast<float>(lane) / 8;
    info.vdeqOffset[lane] = static_cast<int16_t>(-lane);
    info.vdeqSignMode[lane] = true;
  }
  for (size_t i = 0; i < 200; ++i) {
    const Real x = ub.Get(src, i);
    ub.Expect(dst, i / 16 * 32 + i % 16, RoundTo(dst.type, std::nearbyint(x * 0.75L) + 5));
    ub.Expect(dst, i / 16 * 32 + 16 + i % 16,
              RoundTo(dst.type, std::nearbyint(x * (i % 16) / 8) - i % 16));
  }
  ub.Check(dst, [&] {
    SetDeqScale(0.75f, 5, true);
    CastDeq<int8_t, int16_t, false, false>(dst, src, 200);
    SetDeqScale(TensorAt<uint64_t>(2), info);
    core::BarrierAll();
    CastDeq<int8_t, int16_t, true, true>(dst, src, 200);
  });
}

TEST(Cast, RefusesWhatTheChipLacks) {
  UbBench ub;
  const TensorAt<float> src(1);
  EXPECT_TRUE(Mentions(ub.Try([&] { Cast(TensorAt<int8_t>(0), src, CAST_RINT, 8); }),
                       "Cast: f32 to i8 is not supported"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Cast(TensorAt<bfloat16_t>(0), src, CAST_NONE, 8); }),
                       "f32 to bf16 does not take CAST_NONE; use CAST_RINT"));
  EXPECT_TRUE(Mentions(ub.Try([&] { Cast(TensorAt<int4b_t>(0), TensorAt<half>(1), CAST_NONE, 7); }),
                       "must not split a byte"));
}

}  // namespace
}  // namespace aicsim::test
