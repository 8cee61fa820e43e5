#include "kernels/api/matmul_object/job.h"

#include <algorithm>

namespace aicsim::mm {
namespace {

using gemm::Layout;

// The axes B, S, N, G and D of a batch. One matrix is S by D.
struct Axes {
  int64_t b;
  int64_t s;
  int64_t n;
  int64_t g;
  int64_t d;
};

Axes AxesOf(const TCubeTiling& t, Side side) {
  if (side == Side::kA) {
    return {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD};
  }
  return {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD};
}

Axes AxesOfC(const TCubeTiling& t) {
  return {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2};
}

bool Interleaves(LayoutMode mode) { return mode == LayoutMode::BSNGD || mode == LayoutMode::SBNGD; }

Layout InterleavedLayout(LayoutMode mode, const Axes& axes) {
  return Layout::Nd((mode == LayoutMode::SBNGD ? axes.b : 1) * axes.n * axes.g * axes.d);
}

uint64_t InterleavedOffset(LayoutMode mode, const Axes& axes, uint64_t index) {
  if (mode == LayoutMode::SBNGD) return index * axes.d;
  const uint64_t heads = axes.n * axes.g;
  return (index / heads * heads * axes.s + index % heads) * axes.d;
}

struct Extent {
  uint64_t rows;
  uint64_t cols;
};

Extent LinesAndTerms(const Job& job, Side side, bool single) {
  const TCubeTiling& t = job.tiling;
  const bool is_a = side == Side::kA;
  const uint64_t x = single ? (is_a ? t.singleCoreM : t.singleCoreN) : (is_a ? t.M : t.N);
  uint64_t k = single ? t.singleCoreK : (is_a ? t.Ka : t.Kb);
  if (!is_a && job.traits->sparse) k /= 2;
  return {x, k};
}

Extent AsStored(const Job& job, Side side, bool single) {
  const auto [x, k] = LinesAndTerms(job, side, single);
  return FractalsOf(job, side).k_major ? Extent{k, x} : Extent{x, k};
}

Layout LayoutOfC(const Job& job, Extent extent) {
  const MatrixKind& c = job.traits->c;
  const uint32_t c0 = isa::kBlockBytes / Bytes(c.type);
  switch (c.format) {
    case CubeFormat::NZ:
      return Layout::Nz(extent.rows, job.traits->config.isEnableChannelSplit
                                         ? c0
                                         : std::max<uint32_t>(c0, isa::kFractalRows));
    case CubeFormat::ND_ALIGN:
      return Layout::Nd(RoundUp(extent.cols, c0));
    case CubeFormat::COLUMN_MAJOR:
      return Layout::Nd(extent.rows);
    default:
      return Layout::Nd(extent.cols);
  }
}

uint64_t SpanOfC(const Job& job, const Layout& layout, Extent extent) {
  const bool by_columns = job.traits->c.format == CubeFormat::COLUMN_MAJOR;
  return layout.Span(by_columns ? extent.cols : extent.rows, extent.cols);
}

Layout WholeLayoutOfC(const Job& job, const Output& output) {
  const TCubeTiling& t = job.tiling;
  const LayoutMode mode = job.traits->c.layout;
  if (Interleaves(mode)) return InterleavedLayout(mode, AxesOfC(t));
  const bool single = output.is_local || mode == LayoutMode::BNGS1S2;
  const uint64_t rows = single ? t.singleCoreM : t.M;
  const uint64_t cols = single ? t.singleCoreN : t.N;
  Layout layout = LayoutOfC(job, {rows, job.c_pitch != 0 ? job.c_pitch : cols});
  // Unlike an operand's, these strips follow each other without padding.
  if (job.traits->c.format == CubeFormat::NZ && mode == LayoutMode::NONE && !output.is_local &&
      !job.traits->config.isEnableChannelSplit) {
    layout.pitch = rows;
  }
  return layout;
}

}  // namespace

bool IsMFirst(const Job& job) {
  const IterateOrder order = job.traits->config.iterateOrder;
  if (job.traits->policy == Policy::kNBuffer33) return true;
  return order == IterateOrder::UNDEF ? job.tiling.iterateOrder == 0
                                      : order == IterateOrder::ORDER_M;
}

bool PairsTiles(const Job& job) {
  const Traits& traits = *job.traits;
  const bool asks = traits.config.doSpecialMDL
                        ? IsMFirst(job)
                        : traits.config.scheduleType == ScheduleType::OUTER_PRODUCT;
  return asks && 2 * SumBytes(job) <= core::Target().memory_bytes[Index(isa::Memory::kL0c)];
}

// The walk takes one axis in bands of stepN (or stepM) tiles, and crosses each band along the
// other.
bool TileWalk::Next(const Job& job) {
  const TCubeTiling& t = job.tiling;
  const MatmulConfig& config = job.traits->config;
  const bool m_first = IsMFirst(job);
  const uint64_t m_tiles = CeilDiv<int64_t>(t.singleCoreM, t.baseM);
  const uint64_t n_tiles = CeilDiv<int64_t>(t.singleCoreN, t.baseN);
  const uint32_t k_steps = CeilDiv<int64_t>(t.singleCoreK, t.baseK);
  const uint64_t along = m_first ? m_tiles : n_tiles;
  const uint64_t across = m_first ? n_tiles : m_tiles;
  const Policy policy = job.traits->policy;
  const uint64_t band = policy == Policy::kNBuffer33 ? 1 : m_first ? t.stepN : t.stepM;
  const uint32_t parts = config.isPartialOutput ? k_steps : 1;

  while (next_ < m_tiles * n_tiles * parts) {
    const uint64_t index = next_ / parts;
    const uint32_t part = next_++ % parts;
    const uint64_t first = index / (band * along) * band;
    const uint64_t width = std::min(band, across - first);
    const uint64_t within = index - first * along;
    const uint32_t m = m_first ? within / width : first + within % width;
    const uint32_t n = m_first ? first + within % width : within / width;
    if (policy == Policy::kUpperTriangle && m > n) continue;
    if (policy == Policy::kLowerTriangle && m < n) continue;
    tile_ = {m * t.baseM, n * t.baseN, 0, 0, part, k_steps / parts};
    tile_.rows = std::min<uint32_t>(t.baseM, t.singleCoreM - tile_.row);
    tile_.cols = std::min<uint32_t>(t.baseN, t.singleCoreN - tile_.col);
    const auto of_band = static_cast<uint32_t>(first);
    const auto of_line = static_cast<uint32_t>(index - within % width);
    tile_.leases = {m_first ? of_line : of_band, m_first ? of_band : of_line};
    return true;
  }
  return false;
}

Fractals FractalsOf(const Job& job, Side side) {
  const MatrixKind& kind = job.kind(side);
  const bool turned = job.input(side).transposed != (kind.format == CubeFormat::COLUMN_MAJOR);
  return {Bits(kind.type), turned == (side == Side::kA), kind.scales.exist};
}

uint64_t SumBytes(const Job& job) {
  const uint64_t rows = RoundUp<uint64_t>(job.tiling.baseM, FractalsOf(job, Side::kA).x_unit());
  const uint64_t cols = RoundUp<uint64_t>(job.tiling.baseN, FractalsOf(job, Side::kB).x_unit());
  return Bytes(job.traits->sum(), rows * cols);
}

Layout LayoutOf(const Job& job, Side side) {
  const MatrixKind& kind = job.kind(side);
  if (Interleaves(kind.layout)) return InterleavedLayout(kind.layout, AxesOf(job.tiling, side));
  const Fractals fractals = FractalsOf(job, side);
  const Input& input = job.input(side);
  const Extent extent = AsStored(job, side, input.is_local || kind.layout == LayoutMode::BNGS1S2);
  if (kind.format != CubeFormat::NZ) {
    return Layout::Nd(input.is_local ? RoundUp(extent.cols, fractals.c0()) : extent.cols);
  }
  const bool in_squares = input.at.memory == isa::Memory::kL1 && fractals.k_major;
  return Layout::Nz(in_squares ? RoundUp(extent.rows, fractals.k_unit()) : extent.rows,
                    fractals.c0());
}

ScaleLayout ScaleLayoutOf(const Job& job, Side side) {
  const Input& input = job.scales[isa::Index(side)];
  const auto [x, k] = LinesAndTerms(job, side, input.is_local);
  const uint64_t groups = CeilDiv(k, isa::kTermsPerScaleFractal);
  if (job.kind(side).scales.format == CubeFormat::NZ) {
    return {{gemm::Format::kNz, groups, isa::kFractalRows}};
  }
  const bool by_columns = input.transposed != (side == Side::kA);
  if (!input.is_local) return {Layout::Nd(by_columns ? groups : x), by_columns};
  // In UB the inner axis is padded to 32 scales, which along K are 16 pairs.
  return {
      Layout::Nd(by_columns ? RoundUp(groups, isa::kBlockBytes / 2) : RoundUp(x, isa::kBlockBytes)),
      by_columns};
}

bool SplitsC(const Traits& traits) {
  return traits.shares_both() && traits.c.memory == isa::Memory::kUb &&
         core::Target().has().paths.cube_vector;
}

Placement PlacementOf(const Job& job, const Output& output, const Tile& tile) {
  if (output.arrangement == Arrangement::kInPlace) {
    const Layout layout = WholeLayoutOfC(job, output);
    const bool by_columns = job.traits->c.format == CubeFormat::COLUMN_MAJOR;
    return {layout,
            by_columns ? layout.Offset(tile.col, tile.row) : layout.Offset(tile.row, tile.col)};
  }
  const Extent extent{tile.rows, tile.cols};
  const Layout layout = LayoutOfC(job, extent);
  return {layout, 0,
          output.arrangement == Arrangement::kPacked
              ? SpanOfC(job, layout, extent)
              : static_cast<uint64_t>(job.tiling.baseM) * job.tiling.baseN};
}

uint64_t MatrixOffset(const Job& job, Side side, uint64_t index) {
  const LayoutMode mode = job.kind(side).layout;
  if (Interleaves(mode)) return InterleavedOffset(mode, AxesOf(job.tiling, side), index);
  const Extent extent = AsStored(job, side, true);
  return index * LayoutOf(job, side).Span(extent.rows, extent.cols);
}

uint64_t MatrixOffset(const Job& job, const Output& output, uint64_t index) {
  const TCubeTiling& t = job.tiling;
  const LayoutMode mode = job.traits->c.layout;
  if (Interleaves(mode)) return InterleavedOffset(mode, AxesOfC(t), index);
  const Extent extent{static_cast<uint64_t>(t.singleCoreM), static_cast<uint64_t>(t.singleCoreN)};
  return index * SpanOfC(job, WholeLayoutOfC(job, output), extent);
}

uint64_t BatchBytes(const Job& job, const Batch& batch) {
  const TCubeTiling& t = job.tiling;
  const auto bytes = [&](Side side, int32_t extent, uint32_t count) {
    return job.kind(side).memory == isa::Memory::kL1
               ? 0
               : count * FractalsOf(job, side).Bytes(extent, t.singleCoreK);
  };
  return bytes(Side::kA, t.singleCoreM, batch.a) + bytes(Side::kB, t.singleCoreN, batch.b);
}

uint32_t ProductsPerResult(const Job& job) {
  const TCubeTiling& t = job.tiling;
  if (job.traits->a.layout == LayoutMode::NORMAL || t.CLayoutInfoG != 1) return 1;
  return std::max({t.ALayoutInfoG, t.BLayoutInfoG, 1});
}

}  // namespace aicsim::mm
