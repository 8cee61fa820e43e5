// Welford's moments, BatchNorm, GroupNorm, the other flash softmaxes, and the rarer reductions.
#include <Eigen/Core>

#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using Array = Eigen::Array<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Column = Eigen::Array<Real, Eigen::Dynamic, 1>;

Array Read(const UbBench& ub, Area area, int64_t rows, int64_t pitch, size_t first = 0) {
  return Eigen::Map<const Array>(ub.Values(area, rows * pitch, first).data(), rows, pitch);
}

// Each row's value, where it fills a block.
Column Blocks(const UbBench& ub, Area area, int64_t rows, size_t first = 0) {
  return Read(ub, area, rows, isa::kBlockBytes / Bytes(area.type), first).col(0);
}

Real VarianceOf(const Array& x) { return (x - x.mean()).square().mean(); }

testing::AssertionResult Close(const Array& actual, const Array& expected, Real tolerance) {
  const Array error = (actual - expected).abs() / expected.abs().max(1);
  if ((error <= tolerance).all()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is " << error.maxCoeff<Eigen::PropagateNaN>();
}

template <class Check>
void ForBothTypes(Check check) {
  check(half{});
  check(float{});
}

TEST_P(HighLevel, WelfordGivesTheMomentsOfAllValues) {
  static constexpr WelfordUpdateConfig kCarry = {true};
  ForBothTypes([&]<class T>(T) {
    for (const uint32_t last : {208U, 77U}) {
      constexpr uint32_t kLength = 208;
      const uint32_t total = 3 * kLength + last;
      const TensorAt<T> x(0);
      const TensorAt<float> means(1), squares(2), results(3);
      const TensorAt<int32_t> counts(4);
      ub.Fill(x, 2, 6);
      ub.Fill(means, 0, 0);
      ub.Fill(squares, 0, 0);
      for (uint32_t i = 0; i < kLength; ++i) ub.Set(counts, i, i < last ? 4 : 3);
      GetWelfordUpdateMaxMinTmpSize(ge::Shape({1, kLength}), sizeof(T), 4, false, true, most,
                                    least);
      ub.Run([&] {
        // The two halves of each tensor take turns as the input.
        for (uint32_t step = 0; step < 4; ++step) {
          const uint32_t from = step % 2 * kLength;
          WelfordUpdate<T, float, false, kCarry>(
              means[kLength - from], squares[kLength - from], means[from], squares[from],
              x[step * kLength], Space(),
              {1, kLength, step == 3 ? last : kLength, 1 / static_cast<float>(step + 1)});
        }
      });
      GetWelfordFinalizeMaxMinTmpSize(ge::Shape({kLength}), 4, false, most, least);
      const WelfordFinalizePara para = {
          4, kLength, 4, last, 3, kLength - last, 1.0f / kLength, 1 / static_cast<float>(total)};
      ub.Run([&] {
        WelfordFinalize(results, results[8], means, squares, Space(), para);
        WelfordFinalize(results[16], results[24], means, squares, counts, Space(), para);
      });
      const Array all = Read(ub, x, 1, total);
      for (const size_t first : {0, 16}) {
        ExpectNear(results, first, all.mean());
        ExpectNear(results, first + 8, VarianceOf(all));
      }
    }
  });
}

TEST_P(HighLevel, BatchNorm) {
  ForBothTypes([&]<class T>(T) {
    constexpr int kRows = 11, kColumns = 3 * 48;
    const TensorAt<T> dst(0), src(1), mean(2), variance(3), gamma(4), beta(5);
    for (const Area area : {Area(src), Area(gamma), Area(beta)}) ub.Fill(area, -2, 2);
    const ge::Shape shape({kRows, 3, 48});
    ASSERT_TRUE(GetBatchNormMaxMinTmpSize(shape, shape, sizeof(T), false, most, least));
    BatchNormTiling tiling;
    EXPECT_FALSE(GetBatchNormNDTilingInfo(shape, shape, least - 1, sizeof(T), false, tiling));
    ASSERT_TRUE(
        GetBatchNormNDTilingInfo(shape, shape, Space().GetSize(), sizeof(T), false, tiling));
    ub.Run(
        [&] { BatchNorm<T>(dst, mean, variance, src, gamma, beta, Space(), T(0.125f), tiling); });
    const Array x = Read(ub, src, kRows, kColumns);
    const Array centred = x.rowwise() - x.colwise().mean();
    const Array spread = centred.square().colwise().mean();
    Array y = centred.rowwise() / (spread.row(0) + 0.125).sqrt();
    y = (y.colwise() * Read(ub, gamma, kRows, 1).col(0)).colwise() +
        Read(ub, beta, kRows, 1).col(0);
    EXPECT_TRUE(Close(Read(ub, dst, kRows, kColumns), y, Tolerance(dst.type)));
    EXPECT_TRUE(Close(Read(ub, mean, 1, kColumns), x.colwise().mean(), Tolerance(dst.type)));
    EXPECT_TRUE(Close(Read(ub, variance, 1, kColumns), spread, Tolerance(dst.type)));
  });
}

TEST_P(HighLevel, GroupNormIgnoresThePadding) {
  ForBothTypes([&]<class T>(T) {
    constexpr int kBatch = 3, kGroups = 3, kEach = 2, kArea = 5 * 15, kPitch = 80;
    const TensorAt<T> dst(0), src(1), mean(2), variance(3), gamma(4), beta(5);
    for (const Area area : {Area(src), Area(gamma), Area(beta)}) ub.Fill(area, -2, 2);
    const ge::Shape shape({kBatch, int64_t{kGroups} * kEach, 5, 15});
    GetGroupNormMaxMinTmpSize(shape, sizeof(T), false, kGroups, most, least);
    GroupNormTiling tiling;
    EXPECT_TRUE(Mentions(ub.Try([&] {
      GroupNorm<T>(dst, mean, variance, src, gamma, beta, Space(), T(0.125f), tiling);
    }),
                         "GetGroupNormNDTilingInfo"));
    GetGroupNormNDTilingInfo(shape, Space().GetSize(), sizeof(T), false, kGroups, tiling);
    ub.Run(
        [&] { GroupNorm<T>(dst, mean, variance, src, gamma, beta, Space(), T(0.125f), tiling); });
    for (size_t group = 0; group < size_t{kBatch} * kGroups; ++group) {
      const auto part = [&](Area area) -> Array {
        return Read(ub, area, kEach, kPitch, group * kEach * kPitch).leftCols(kArea);
      };
      const auto weights = [&](Area area) -> Column {
        return Read(ub, area, kEach, 1, group % kGroups * kEach);
      };
      const Array x = part(src);
      const Array y = (x - x.mean()) / std::sqrt(VarianceOf(x) + 0.125);
      EXPECT_TRUE(Close(part(dst), (y.colwise() * weights(gamma)).colwise() + weights(beta),
                        Tolerance(dst.type)));
      ExpectNear(mean, group, x.mean());
      ExpectNear(variance, group, VarianceOf(x));
    }
  });
}

Array SoftmaxOf(const Array& x) { return x.exp().colwise() / x.exp().rowwise().sum(); }

TEST_P(HighLevel, SoftmaxFlashOfTwoBlocksIsTheSoftmaxOfBoth) {
  ForBothTypes([&]<class T>(T) {
    constexpr uint32_t kRows = 11, kColumns = 80, kBlock = kRows * kColumns;
    const TensorAt<T> dst(0), src(1), decay(2);
    const TensorAt<float> sum(3), max(4);
    ub.Fill(src, -3, 3);
    const ge::Shape shape({kRows, kColumns});
    for (const bool updates : {false, true}) {
      most = GetSoftMaxFlashMaxTmpSize(shape, sizeof(T), updates, false);
      least = GetSoftMaxFlashMinTmpSize(shape, sizeof(T), updates, false);
      SoftMaxTiling tiling;
      SoftMaxFlashTilingFunc(shape, sizeof(T), Space().GetSize(), tiling, updates);
      ub.Run([&] {
        SoftmaxFlash<T>(dst[updates * kBlock], sum, max, src[updates * kBlock], decay, sum, max,
                        Space(), tiling, updates, {kRows, kColumns, kRows, kColumns});
      });
    }
    Array x(kRows, 2 * kColumns), y(kRows, 2 * kColumns);
    x << Read(ub, src, kRows, kColumns), Read(ub, src, kRows, kColumns, kBlock);
    y << Read(ub, dst, kRows, kColumns).colwise() * Blocks(ub, decay, kRows),
        Read(ub, dst, kRows, kColumns, kBlock);
    EXPECT_TRUE(Close(y / SoftmaxOf(x), Array::Ones(kRows, 2 * kColumns), 2 * Tolerance(dst.type)));
    EXPECT_TRUE(Close(Blocks(ub, max, kRows), x.rowwise().maxCoeff(), 0));
  });
}

// Its scores come with alpha times the mean of each 64 taken off, and it undoes that.
TEST_P(HighLevel, SoftmaxFlashV3RecoversTheSoftmaxOfShiftedScores) {
  constexpr uint32_t kRows = 3, kColumns = 512, kBlock = kRows * kColumns;
  constexpr float kAlpha = 0.75f;
  const TensorAt<half> dst(0), src(1), decay(2);
  const TensorAt<float> sum(3), max(4), mean(5);
  ub.Fill(src, -2, 2);
  const ge::Shape shape({kRows, kColumns});
  GetSoftMaxFlashV3MaxMinTmpSize(shape, 2, 4, most, least, true);
  SoftMaxTiling tiling;
  SoftMaxFlashV3TilingFunc(shape, 2, 4, Space().GetSize(), tiling, true);
  ub.Run([&] {
    SoftmaxFlashV3<half, float>(dst, mean, sum, max, src, decay, mean, sum, max, Space(), tiling,
                                {kRows, kColumns, kRows, kColumns, 1, 8, kAlpha});
    SoftmaxFlashV3<half, float, true>(dst[kBlock], mean, sum, max, src[kBlock], decay, mean, sum,
                                      max, Space(), tiling,
                                      {kRows, kColumns, kRows, kColumns, 2, 8, kAlpha});
  });
  Array x(kRows, 2 * kColumns), y(kRows, 2 * kColumns);
  x << Read(ub, src, kRows, kColumns), Read(ub, src, kRows, kColumns, kBlock);
  EXPECT_TRUE(Close(Blocks(ub, mean, kRows), x.rowwise().mean(), Tolerance(mean.type)));
  for (uint32_t first = 0; first < 2 * kColumns; first += 64) {
    const Column taken_off = x.middleCols(first, 64).rowwise().mean() * kAlpha / (1 - kAlpha);
    x.middleCols(first, 64).colwise() += taken_off;
  }
  y << Read(ub, dst, kRows, kColumns).colwise() * Blocks(ub, decay, kRows),
      Read(ub, dst, kRows, kColumns, kBlock);
  y.colwise() /= Blocks(ub, sum, kRows);
  EXPECT_TRUE(Close(y / SoftmaxOf(x), Array::Ones(kRows, 2 * kColumns), Tolerance(dst.type)));
}

TEST_P(HighLevel, ReduceProd) {
  for (auto [rows, columns] : {std::pair(5U, 3U), {19U, 45U}, {2U, 150U}}) {
    if (!memory_based()) columns = RoundUp(columns, 8);
    const TensorAt<float> along(0), down(1), src(2);
    const uint32_t shape[] = {rows, columns};
    ub.Fill(src, -1.2, -0.8);
    const Array x = Read(ub, src, rows, RoundUp(columns, 8)).leftCols(columns);
    const auto query = [&](ReducePattern pattern) {
      GetReduceProdMaxMinTmpSize(ge::Shape({shape[0], shape[1]}), ge::DT_FLOAT, pattern, true,
                                 false, most, least);
    };
    query(ReducePattern::AR);
    ub.Run([&] { ReduceProd<float, Pattern::Reduce::AR>(along, src, Space(), shape, true); });
    query(ReducePattern::RA);
    ub.Run([&] { ReduceProd<float, Pattern::Reduce::RA>(down, src, Space(), shape, true); });
    EXPECT_TRUE(Close(Read(ub, along, rows, 1), x.rowwise().prod(), Tolerance(src.type)));
    EXPECT_TRUE(Close(Read(ub, down, 1, columns), x.colwise().prod(), Tolerance(src.type)));
  }
}

TEST_P(HighLevel, ReduceXorSum) {
  constexpr uint32_t kCount = 301;
  const TensorAt<int16_t> dst(0), a(1), b(2);
  ub.Fill(a, -60, 60);
  ub.Fill(b, -60, 60);
  int sum = 0;
  for (size_t i = 0; i < kCount; ++i)
    sum += static_cast<int>(ub.Get(a, i)) ^ static_cast<int>(ub.Get(b, i));
  GetReduceXorSumMaxMinTmpSize(ge::Shape({kCount}), 2, false, most, least);
  ub.Expect(dst, 0, sum);
  ub.Check(dst, [&] { ReduceXorSum<int16_t>(dst, a, b, Space(), kCount); });
}

TEST_P(HighLevel, LgammaAndItsDerivative) {
  ForBothTypes([&]<class T>(T) {
    for (const auto& [low, high] : {std::pair(0.01L, 8.0L), {8.0L, 4000.0L}, {-6.0L, -0.01L}}) {
      constexpr uint32_t kCount = 200;
      const TensorAt<T> logarithm(0), slope(1), src(2);
      ub.Fill(src, low, high);
      GetLgammaMaxMinTmpSize(ge::Shape({kCount}), sizeof(T), false, most, least);
      ub.Run([&] { Lgamma<T>(logarithm, src, Space(), kCount); });
      GetDigammaMaxMinTmpSize(ge::Shape({kCount}), sizeof(T), false, most, least);
      ub.Run([&] { Digamma<T>(slope, src, Space(), kCount); });
      for (size_t i = 0; i < kCount; ++i) {
        const Real x = ub.Get(src, i);
        if (x < 0 && x == std::floor(x)) continue;
        constexpr Real kStep = 1e-8;
        ExpectNear(logarithm, i, std::lgamma(x));
        ExpectNear(slope, i, (std::lgamma(x + kStep) - std::lgamma(x - kStep)) / (2 * kStep));
      }
    }
  });
}

}  // namespace
}  // namespace aicsim::test
