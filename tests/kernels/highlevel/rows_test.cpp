// SoftMax, the norms and the reductions.
#include <algorithm>
#include <numeric>

#include "tests/kernels/highlevel/fixture.h"

namespace aicsim::test {
namespace {

using namespace AscendC;
using Row = std::vector<Real>;

struct Matrix {
  uint32_t rows;
  uint32_t columns;
  uint32_t padded;

  ge::Shape shape() const { return ge::Shape({rows, padded}); }
  Row RowOf(const UbBench& ub, Area area, size_t row) const {
    return ub.Values(area, columns, row * padded);
  }
};

// Calls check(T(), matrix) for short, ragged and long rows, and for more rows than repeats.
template <class Check>
void ForEachMatrix(Check check) {
  for (const Matrix matrix : {Matrix{8, 64, 64}, {19, 150, 160}, {2, 1000, 1008}, {300, 5, 16}}) {
    SCOPED_TRACE(testing::Message() << matrix.rows << " x " << matrix.columns);
    check(half{}, matrix);
    check(float{}, matrix);
  }
}

Real SumOf(const Row& row) { return std::accumulate(row.begin(), row.end(), 0.0L); }
Real MeanOf(const Row& row) { return SumOf(row) / row.size(); }
Real MaxOf(const Row& row) { return *std::ranges::max_element(row); }

Row Mapped(Row row, const std::function<Real(Real value, size_t column)>& map) {
  for (size_t i = 0; i < row.size(); ++i) row[i] = map(row[i], i);
  return row;
}
Row Exponentials(const Row& row, Real max) {
  return Mapped(row, [&](Real x, size_t) { return std::exp(x - max); });
}
Real VarianceOf(const Row& row) {
  return MeanOf(
      Mapped(row, [mean = MeanOf(row)](Real x, size_t) { return (x - mean) * (x - mean); }));
}

TEST_P(HighLevel, SoftMax) {
  ForEachMatrix([&]<class T>(T, const Matrix& m) {
    const TensorAt<T> dst(0), src(1), sum(2), max(3), again(4), logs(5);
    ub.Fill(src, -4, 4);
    most = GetSoftMaxMaxTmpSize(m.shape(), sizeof(T), false);
    least = GetSoftMaxMinTmpSize(m.shape(), sizeof(T), false);
    optiling::SoftMaxTiling tiling;
    SoftMaxTilingFunc(m.shape(), sizeof(T), least, tiling);
    const SoftMaxShapeInfo info = {m.rows, m.padded, m.rows, m.columns};
    ub.Run([&] {
      LogSoftMax(logs, sum, max, src, Space(), tiling, info);
      SoftMax(dst, sum, max, src, Space(), tiling, info);
      SimpleSoftMax(again, sum, max, src, Space(), tiling);
    });
    constexpr size_t kBlock = 32 / sizeof(T);
    for (size_t row = 0; row < m.rows; ++row) {
      const Row x = m.RowOf(ub, src, row);
      const Row e = Exponentials(x, MaxOf(x));
      const Real total = SumOf(e);
      EXPECT_EQ(ub.Values(max, kBlock, row * kBlock), Row(kBlock, MaxOf(x)));
      ExpectNear(sum, (row + 1) * kBlock - 1, total);
      for (size_t i = 0; i < m.columns && !HasFailure(); ++i) {
        ExpectNear(dst, row * m.padded + i, e[i] / total, 1e-4);
        ExpectNear(again, row * m.padded + i, e[i] / total, 1e-4);
        ExpectNear(logs, row * m.padded + i, std::log10(e[i] / total));
      }
    }

    ub.Fill(max, 1, 1);
    ub.Set(max, kBlock, 2);
    for (size_t i = 0; i < m.padded; ++i) ub.Expect(dst, m.padded + i, 7);
    ub.Check(dst, [&] {
      EXPECT_TRUE(AdjustSoftMaxRes(dst, max, sizeof(T) == 2 ? 0x4000 : 0x40000000, T(7), info));
    });
  });
}

TEST_P(HighLevel, SoftmaxFlashV2CarriesItsStatistics) {
  static constexpr SoftmaxConfig kPacked = {.mode = SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
  ForEachMatrix([&]<class T>(T, const Matrix& m) {
    const TensorAt<T> dst(0), first(1), second(2), decay(5);
    const TensorAt<float> sum(3), max(4);
    ub.Fill(first, -4, 4);
    ub.Fill(second, -4, 4);
    most = GetSoftMaxFlashV2MaxTmpSize(m.shape(), sizeof(T), 4, true);
    least = GetSoftMaxFlashV2MinTmpSize(m.shape(), sizeof(T), 4, true, false, true);
    const SoftMaxShapeInfo info = {m.rows, m.padded, m.rows, m.columns};
    const auto both = [&]<const SoftmaxConfig & config>() {
      SoftmaxFlashV2<T, false, false, false, false, config>(dst, sum, max, first, decay, sum, max,
                                                            Space(), {}, info);
      SoftmaxFlashV2<T, true, false, false, false, config>(dst, sum, max, second, decay, sum, max,
                                                           Space(), {}, info);
    };
    for (const bool packed : {false, true}) {
      ub.Run([&] {
        packed ? both.template operator()<kPacked>()
               : both.template operator()<SOFTMAX_DEFAULT_CFG>();
      });
      for (size_t row = 0; row < m.rows && !HasFailure(); ++row) {
        const Row a = m.RowOf(ub, first, row);
        const Row b = m.RowOf(ub, second, row);
        const Real top = std::max(MaxOf(a), MaxOf(b));
        const Row e = Exponentials(b, top);
        ExpectNear(max, packed ? row : row * 8, top);
        ExpectNear(sum, packed ? row : row * 8 + 7, SumOf(Exponentials(a, top)) + SumOf(e));
        ExpectNear(decay, packed ? row : row * 32 / sizeof(T), std::exp(MaxOf(a) - top));
        for (size_t i = 0; i < m.columns && !HasFailure(); ++i)
          ExpectNear(dst, row * m.padded + i, e[i]);
      }
    }
  });
}

TEST_P(HighLevel, SoftmaxGrad) {
  ForEachMatrix([&]<class T>(T, const Matrix& m) {
    const TensorAt<T> dst(0), grad(1), src(2), front(3);
    ub.Fill(grad, -1, 1);
    ub.Fill(src, 0, 0.1);
    most = GetSoftMaxGradMaxTmpSize(m.shape(), sizeof(T), false, false);
    least = GetSoftMaxGradMinTmpSize(m.shape(), sizeof(T), false, false);
    const SoftMaxShapeInfo info = {m.rows, m.padded, m.rows, m.columns};
    ub.Run([&] {
      SoftmaxGrad(dst, grad, src, Space(), {}, false, info);
      SoftmaxGradFront(front, grad, src, Space(), {}, info);
    });
    for (size_t row = 0; row < m.rows; ++row) {
      const Row g = m.RowOf(ub, grad, row);
      const Row y = m.RowOf(ub, src, row);
      const Real dot = std::inner_product(g.begin(), g.end(), y.begin(), 0.0L);
      ExpectNear(front, row * 32 / sizeof(T), dot);
      for (size_t i = 0; i < m.columns && !HasFailure(); ++i)
        ExpectNear(dst, row * m.padded + i, (g[i] - dot) * y[i], 0.1);
    }
  });
}

TEST_P(HighLevel, Norms) {
  ForEachMatrix([&]<class T>(T, const Matrix& m) {
    const TensorAt<T> dst(0), src(1), gamma(2), beta(3), first(4), second(5);
    const TensorAt<float> mean(4), rstd(5);
    ub.Fill(src, -2, 5);
    ub.Fill(gamma, -2, 2);
    ub.Fill(beta, -2, 2);
    const ge::Shape bsh({1, m.rows, m.padded, m.columns});
    const ge::Shape original({1, m.rows, m.columns});
    constexpr float kEpsilon = 0.125f;
    // With `residual`, the input is 2 * src + beta.
    const auto check = [&](bool centres, bool residual,
                           const std::function<void(size_t, const Row&)>& statistics) {
      for (size_t row = 0; row < m.rows && !HasFailure(); ++row) {
        const Row x = Mapped(m.RowOf(ub, src, row), [&](Real value, size_t i) {
          return residual ? 2 * value + ub.Get(beta, row * m.padded + i) : value;
        });
        const Real centre = centres ? MeanOf(x) : 0;
        const Real spread = std::sqrt(VarianceOf(x) + std::pow(MeanOf(x) - centre, 2) + kEpsilon);
        statistics(row, x);
        for (size_t i = 0; i < m.columns && !HasFailure(); ++i)
          ExpectNear(dst, row * m.padded + i,
                     (x[i] - centre) / spread * ub.Get(gamma, i) + (centres ? ub.Get(beta, i) : 0));
      }
      ub.Fill(dst, 0, 0);
    };
    const auto mean_and_variance = [&](size_t row, const Row& x) {
      ExpectNear(first, row, MeanOf(x));
      ExpectNear(second, row, VarianceOf(x));
    };

    LayerNormTiling tiling;
    GetLayerNormMaxMinTmpSize(bsh, sizeof(T), false, most, least);
    GetLayerNormNDTilingInfo(bsh, least, sizeof(T), false, tiling);
    ub.Run([&] { LayerNorm(dst, first, second, src, gamma, beta, Space(), T(kEpsilon), tiling); });
    check(true, false, mean_and_variance);

    ASSERT_TRUE(GetDeepNormTilingInfo(m.shape(), original, least, sizeof(T), false, false, tiling));
    ub.Run([&] {
      DeepNorm(dst, first, second, src, beta, beta, gamma, Space(), T(2), T(kEpsilon), tiling);
    });
    check(true, true, mean_and_variance);

    const LayerNormPara para = {m.rows, m.columns, m.padded};
    const auto mean_and_rstd = [&](size_t row, const Row& x) {
      ExpectNear(mean, row, MeanOf(x));
      ExpectNear(rstd, row, 1 / std::sqrt(VarianceOf(x) + kEpsilon));
    };
    const ge::Shape ar({m.rows, m.columns});
    LayerNormSeparateTiling separate;
    GetLayerNormMaxMinTmpSize(ar, sizeof(T), false, true, false, most, least);
    GetLayerNormNDTilingInfo(ar, least, sizeof(T), false, true, separate);
    ub.Run(
        [&] { LayerNorm(dst, mean, rstd, src, gamma, beta, kEpsilon, Space(), para, separate); });
    check(true, false, mean_and_rstd);
    for (size_t row = 0; row < m.rows; ++row)
      ub.Set(mean, 512 + row, VarianceOf(m.RowOf(ub, src, row)));
    ub.Fill(rstd, 0, 0);
    GetNormalizeMaxMinTmpSize(m.shape(), sizeof(T), sizeof(T), false, true, false, most, least);
    ub.Run(
        [&] { Normalize(dst, rstd, mean, mean[512], src, gamma, beta, Space(), kEpsilon, para); });
    check(true, false, mean_and_rstd);

    RmsNormTiling rms;
    GetRmsNormMaxMinTmpSize(m.shape(), sizeof(T), most, least);
    GetRmsNormTilingInfo(m.shape(), original, least, sizeof(T), rms);
    ub.Run([&] { RmsNorm(dst, src, gamma, Space(), T(kEpsilon), rms); });
    check(false, false, [](size_t, const Row&) {});
  });
}

TEST_P(HighLevel, LayerNormGradMatchesFiniteDifferences) {
  const Matrix m = {11, 70, 72};
  const TensorAt<float> dx(0), normal(1), dy(2), x(3), gamma(4), small(5);
  for (const Area area : {Area(dy), Area(x), Area(gamma)}) ub.Fill(area, -2, 2);
  for (size_t row = 0; row < m.rows; ++row) {
    ub.Set(small, row, VarianceOf(m.RowOf(ub, x, row)));
    ub.Set(small, 16 + row, MeanOf(m.RowOf(ub, x, row)));
  }
  const ge::Shape shape({1, m.rows, m.padded, m.columns});
  LayerNormGradTiling tiling;
  GetLayerNormGradMaxMinTmpSize(shape, 4, false, most, least);
  GetLayerNormGradNDTilingInfo(shape, least, 4, false, tiling);
  ub.Run(
      [&] { LayerNormGrad(dx, normal, dy, x, small, small[16], gamma, Space(), 0.125f, tiling); });
  GetLayerNormGradBetaMaxMinTmpSize(shape, 4, false, most, least);
  LayerNormGradBetaTiling beta_tiling;
  GetLayerNormGradBetaNDTilingInfo(shape, least, 4, false, beta_tiling);
  ub.Run([&] { LayerNormGradBeta(small, small[128], normal, dy, Space(), beta_tiling); });

  const auto normalized = [](const Row& row) {
    return Mapped(row, [mean = MeanOf(row), spread = std::sqrt(VarianceOf(row) + 0.125L)](
                           Real value, size_t) { return (value - mean) / spread; });
  };
  for (size_t i = 0; i < m.columns; i += 3) {
    Real d_gamma = 0;
    Real d_beta = 0;
    for (size_t row = 0; row < m.rows; ++row) {
      const Row upstream = m.RowOf(ub, dy, row);
      const auto loss = [&](Real nudge) {
        Row moved = m.RowOf(ub, x, row);
        moved[i] += nudge;
        return SumOf(Mapped(normalized(moved), [&](Real value, size_t j) {
          return value * ub.Get(gamma, j) * upstream[j];
        }));
      };
      ExpectNear(dx, row * m.padded + i, (loss(1e-5) - loss(-1e-5)) / 2e-5);
      d_gamma += upstream[i] * normalized(m.RowOf(ub, x, row))[i];
      d_beta += upstream[i];
    }
    ExpectNear(small, i, d_gamma);
    ExpectNear(small, 128 + i, d_beta);
  }
}

TEST_P(HighLevel, Reductions) {
  using namespace Pattern::Reduce;
  ForEachMatrix([&]<class T>(T, Matrix m) {
    const uint32_t aligned = RoundUp(m.columns, 32 / sizeof(T));
    m.padded = memory_based() ? aligned : m.columns;
    const bool has_logic = sizeof(T) == 4 && m.padded == aligned;
    const TensorAt<T> dst(0), src(1);
    ub.Fill(src, -1, 2);
    const uint32_t shape[] = {m.rows, m.columns};
    const auto check = [&](bool along_rows, Real (*reference)(const Row&),
                           const std::function<void()>& body, Real scale = 1) {
      for (size_t i = 0; i < (along_rows ? m.rows : m.columns); ++i) {
        const Real value =
            reference(along_rows ? m.RowOf(ub, src, i) : Mapped(Row(m.rows), [&](Real, size_t row) {
              return ub.Get(src, row * m.padded + i);
            }));
        ub.Expect(dst, i, value, Tolerance(dst.type) * std::max(std::abs(value), scale));
      }
      ub.Check(dst, body);
    };
    const auto min_of = [](const Row& row) { return *std::ranges::min_element(row); };
    const auto ask = [&](auto query, ReducePattern pattern) {
      query(ge::Shape({m.rows, m.columns}), sizeof(T) == 2 ? ge::DT_FLOAT16 : ge::DT_FLOAT, pattern,
            true, false, most, least);
    };
    ask(GetReduceMaxMaxMinTmpSize, ReducePattern::AR);
    check(true, MaxOf, [&] { ReduceMax<T, AR>(dst, src, Space(), shape, true); });
    if (has_logic) check(true, min_of, [&] { ReduceAll<T, AR>(dst, src, Space(), shape, true); });
    ask(GetReduceMinMaxMinTmpSize, ReducePattern::RA);
    check(false, min_of, [&] { ReduceMin<T, RA>(dst, src, Space(), shape, true); });
    if (has_logic) check(false, MaxOf, [&] { ReduceAny<T, RA>(dst, src, Space(), shape, true); });
    if (sizeof(T) == 4) {
      check(false, MeanOf, [&] { ReduceMean<T, RA>(dst, src, Space(), shape, true); });
      ask(GetReduceSumMaxMinTmpSize, ReducePattern::AR);
      check(true, SumOf, [&] { ReduceSum<T, AR>(dst, src, Space(), shape, true); });
      check(true, MeanOf, [&] { ReduceMean<T, AR>(dst, src, Space(), shape, true); });
    }
    m.padded = aligned;
    // Sums in half round each partial sum, which may be greater than the result.
    const Real partial = sizeof(T) == 2 ? 4 : 1;
    GetSumMaxMinTmpSize(m.columns, sizeof(T), false, most, least);
    check(true, SumOf, [&] { Sum(dst, src, Space(), {m.rows, m.padded, m.columns}); }, partial);
    GetMeanMaxMinTmpSize(m.columns, sizeof(T), sizeof(T), false, most, least);
    check(true, MeanOf, [&] { Mean(dst, src, Space(), {m.rows, m.padded, m.columns}); });
    GetMeanMaxMinTmpSize(m.columns, sizeof(T), sizeof(float), false, most, least);
    check(true, MeanOf, [&] { Mean<T, float>(dst, src, Space(), {m.rows, m.padded, m.columns}); });
  });
}

TEST_P(HighLevel, CumSum) {
  static constexpr CumSumConfig kDown = {false, false, true};
  const auto check = [&]<class T>(T) {
    const TensorAt<T> dst(0), src(1), last(2);
    ub.Fill(src, 0, 1);
    for (const bool along_rows : {true, false}) {
      for (size_t i = 0; i < 19 * 48; ++i) {
        Real sum = 0;
        for (size_t back = 0; back <= (along_rows ? i % 48 : i / 48); ++back)
          sum += ub.Get(src, i - back * (along_rows ? 1 : 48));
        ub.Expect(dst, i, sum, Tolerance(dst.type) * sum);
      }
      GetCumSumMaxMinTmpSize(ge::Shape({19, 48}), sizeof(T), along_rows, false, most, least);
      ub.Check(dst, [&] {
        along_rows ? CumSum(dst, last, src, Space(), {19, 48})
                   : CumSum<T, kDown>(dst, last, src, Space(), {19, 48});
      });
      EXPECT_EQ(ub.Values(last, 48), ub.Values(dst, 48, 18 * 48));
    }
  };
  check(half{});
  check(float{});
}

}  // namespace
}  // namespace aicsim::test
