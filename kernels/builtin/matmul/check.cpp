#include "kernels/builtin/matmul/check.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "isa/float16.h"
#include "kernels/builtin/comparison.h"

namespace aicsim::builtin::matmul {
namespace {

using isa::ElementType;
using Floats = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Doubles = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// Products of this depth are summed in double. With i8 inputs each is then exact in float.
constexpr Eigen::Index kDepth = 1024;
constexpr Eigen::Index kBlock = 256;
constexpr Eigen::Index kBandElements = 1 << 22;

Floats ReadStored(const Array& array, Eigen::Index rows) {
  Floats stored(rows, array.count() / rows);
  ReadElements(array, 0, {stored.data(), static_cast<size_t>(stored.size())});
  return stored;
}

Floats ReadMatrix(const Array& array, gemm::Order order, Eigen::Index rows, Eigen::Index cols) {
  if (order == gemm::Order::kRow) return ReadStored(array, rows);
  if (order == gemm::Order::kCol) return ReadStored(array, cols).transpose();
  const Eigen::Index strips = array.shape[0];
  const Eigen::Index pitch = array.shape[1];
  const Eigen::Index width = array.shape[2];
  const Floats stored = ReadStored(array, strips * pitch);
  Floats matrix(rows, cols);
  for (Eigen::Index col = 0; col < cols; col += width) {
    const Eigen::Index count = std::min(width, cols - col);
    matrix.middleCols(col, count) = stored.block(col / width * pitch, 0, rows, count);
  }
  return matrix;
}

// The rows of A or the columns of B, cut along K into groups of terms that share a scale. Both
// matrices have a row for each group. Without MX there is one, whose scale is 1.
struct Groups {
  Eigen::Index terms;
  Doubles scales;
  Doubles norms;  // With their scales.
};

// `lines` is K by X.
Groups GroupsOf(const auto& lines, const Array& scales, bool k_innermost) {
  const Eigen::Index k = lines.rows();
  const Eigen::Index x = lines.cols();
  Groups groups{k, Doubles::Ones(1, x), {}};
  if (scales.data != nullptr) {
    const Eigen::Index pairs = gemm::ScalePairs(k);
    const Floats stored = ReadStored(scales, pairs * x);
    groups = {isa::kTermsPerScale, Doubles(2 * pairs, x), {}};
    for (Eigen::Index group = 0; group < 2 * pairs; ++group) {
      for (Eigen::Index i = 0; i < x; ++i) {
        groups.scales(group, i) =
            stored(k_innermost ? i * pairs + group / 2 : group / 2 * x + i, group % 2);
      }
    }
  }
  groups.norms = Doubles::Zero(groups.scales.rows(), x);
  // In pieces, so that a transposed matrix is read from the cache too.
  for (Eigen::Index col = 0; col < x; col += kBlock) {
    const Eigen::Index width = std::min(kBlock, x - col);
    for (Eigen::Index i = 0; i < k; ++i) {
      groups.norms.row(i / groups.terms).segment(col, width) +=
          lines.row(i).segment(col, width).template cast<double>().cwiseAbs2();
    }
  }
  groups.norms = groups.norms.cwiseSqrt().cwiseProduct(groups.scales);
  return groups;
}

// Scales apply in double, since a scaled element may be no float. The zeros that pad K count too:
// their scale may be NaN.
Doubles Product(const Floats& a, const Groups& of_a, Eigen::Index first_row, Eigen::Index rows,
                const Floats& b, const Groups& of_b) {
  const Eigen::Index step = std::min(kDepth, of_a.terms);
  Doubles sums = Doubles::Zero(rows, b.cols());
  const Eigen::Index per_row = CeilDiv(b.cols(), kBlock);
  tbb::parallel_for(Eigen::Index{0}, CeilDiv(rows, kBlock) * per_row, [&](Eigen::Index block) {
    const Eigen::Index row = block / per_row * kBlock;
    const Eigen::Index col = block % per_row * kBlock;
    const Eigen::Index height = std::min(kBlock, rows - row);
    const Eigen::Index width = std::min(kBlock, b.cols() - col);
    Floats part(height, width);
    for (Eigen::Index k = 0; k < of_a.scales.rows() * of_a.terms; k += step) {
      if (const Eigen::Index depth = std::min(step, a.cols() - k); depth > 0) {
        part.noalias() = a.block(first_row + row, k, height, depth) * b.block(k, col, depth, width);
      } else {
        part.setZero();
      }
      const Eigen::Index group = k / of_a.terms;
      const auto b_scales = of_b.scales.row(group).segment(col, width);
      for (Eigen::Index i = 0; i < height; ++i) {
        sums.row(row + i).segment(col, width) += of_a.scales(group, first_row + row + i) *
                                                 part.row(i).cast<double>().cwiseProduct(b_scales);
      }
    }
  });
  return sums;
}

double Activate(gemm::Epilogue epilogue, double x) {
  if (epilogue == gemm::Epilogue::kRelu) return x < 0 ? 0 : x;
  if (epilogue == gemm::Epilogue::kNone) return x;
  const double inner = std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x);
  return 0.5 * x * (1 + std::tanh(inner));
}

// Judges one element by its exact sum and by `scale`, which bounds the sum of its terms' sizes.
class Judge {
 public:
  explicit Judge(const gemm::Problem& problem)
      : problem_(problem),
        output_roundoff_(UnitRoundoff(problem.output)),
        // Roundings add up at random where the terms cancel, and at worst in line where they do
        // not.
        per_scale_(UnitRoundoff(ElementType::kF32) * (std::sqrt(problem.shape.k) + 8)),
        per_sum_(UnitRoundoff(ElementType::kF32) * problem.shape.k),
        smallest_(problem.output == ElementType::kF16 ? isa::F16ToFloat(1)
                                                      : std::numeric_limits<float>::min()) {}

  void Add(int64_t index, double actual, double sum, double scale) {
    double expected = Activate(problem_.epilogue, sum);
    if (!IsFloat(problem_.output)) {
      comparison_.Add(index, actual, std::clamp<double>(expected, INT32_MIN, INT32_MAX), 0);
      return;
    }
    // GELU's slope stays below 1.2.
    const double slope = problem_.epilogue == gemm::Epilogue::kGelu ? 1.2 : 1;
    const double drift = slope * (per_scale_ * scale + per_sum_ * std::abs(sum));
    const double tolerance = drift + output_roundoff_ * (std::abs(expected) + drift) + smallest_;
    // Past the range of f16, the result is infinite or saturated, as the platform's mode has it.
    constexpr double kLargestF16 = 65504;
    if (problem_.output == ElementType::kF16 && std::abs(expected) + tolerance > kLargestF16 &&
        std::abs(actual) >= kLargestF16 && (actual < 0) == (expected < 0)) {
      expected = actual;
    }
    // Scales can take a partial sum past the range of fp32, where it stays.
    if (problem_.scaled && std::isfinite(scale) && scale > std::numeric_limits<float>::max() &&
        (!std::isfinite(actual) || actual == Activate(problem_.epilogue, -INFINITY))) {
      expected = actual;
    }
    comparison_.Add(index, actual, expected, std::isfinite(tolerance) ? tolerance : 0);
  }

  const Comparison& comparison() const { return comparison_; }

 private:
  const gemm::Problem& problem_;
  double output_roundoff_;
  double per_scale_;
  double per_sum_;
  double smallest_;
  Comparison comparison_;
};

}  // namespace

sim::Check CheckProduct(const gemm::Problem& problem, const Matrices& matrices, int threads) {
  const Eigen::Index m = problem.shape.m;
  const Eigen::Index n = problem.shape.n;
  const Floats a = ReadMatrix(matrices.a, problem.a_order, m, problem.shape.k);
  const Floats b = ReadMatrix(matrices.b, problem.b_order, problem.shape.k, n);
  std::vector<double> bias(n);
  if (problem.bias) ReadElements(matrices.bias, 0, bias);
  const Groups of_a = GroupsOf(a.transpose(), matrices.a_scales, true);
  const Groups of_b = GroupsOf(b, matrices.b_scales, false);

  const int available = tbb::this_task_arena::max_concurrency();
  tbb::task_arena arena(threads > 0 ? std::min(threads, available) : available);
  Judge judge(problem);
  std::vector<double> actual(n);
  const Eigen::Index band = RoundUp(CeilDiv(kBandElements, n), kBlock);
  for (Eigen::Index first = 0; first < m; first += band) {
    const Doubles sums =
        arena.execute([&] { return Product(a, of_a, first, std::min(band, m - first), b, of_b); });
    for (Eigen::Index i = 0; i < sums.rows(); ++i) {
      Eigen::RowVectorXd sizes = Eigen::RowVectorXd::Zero(n);
      for (Eigen::Index group = 0; group < of_a.norms.rows(); ++group)
        sizes += of_a.norms(group, first + i) * of_b.norms.row(group);
      ReadElements(matrices.c, (first + i) * n, actual);
      for (Eigen::Index j = 0; j < n; ++j) {
        judge.Add((first + i) * n + j, actual[j], sums(i, j) + bias[j],
                  sizes[j] + std::abs(bias[j]));
      }
    }
  }
  return judge.comparison().Finish("c", matrices.c);
}

}  // namespace aicsim::builtin::matmul
