#include "kernels/api/matmul_object/tiling_search.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

namespace aicsim::mm {
namespace {

constexpr int64_t kLargestBase = 256;
constexpr int64_t kSumBytes = 4;
constexpr int64_t kLongestMmadSide = 4095;
constexpr int64_t kDeepestBase = 2048;

// Rough rates of a cube core, which only rank the candidates.
constexpr double kProductBitsPerCycle = 4096 * 16;
constexpr double kLoadBitsPerCycle = 128 * 8;
constexpr double kTileCycles = 500;
// Many kernels call no SetTail, so an uneven cut must be clearly faster to be chosen.
constexpr double kUnevenShare = 0.5;
constexpr double kMostUnevenCycles = 10000;
// Rows that start off the lines of L2 load more slowly.
constexpr int64_t kLineBits = 512 * 8;
constexpr double kOffLineFactor = 1.5;
constexpr int64_t kLeastSplitK = 256;

bool Admits(int64_t value, int32_t least, int32_t most) {
  return value >= least && (most < 1 || value <= most);
}

std::vector<int64_t> BaseSides(const AxisRequest& axis, int64_t single, int64_t unit) {
  if (axis.base > 0) return {axis.base};
  const int64_t whole = RoundUp(single, unit);
  std::vector<int64_t> sides;
  if (whole <= kLargestBase) sides.push_back(whole);
  for (int64_t side = kLargestBase; side >= unit; side /= 2) {
    if (side < whole) sides.push_back(side);
  }
  std::erase_if(sides,
                [&](int64_t side) { return !Admits(side, axis.least_base, axis.most_base); });
  return sides;
}

// The distinct lengths of a core's part, longest first.
std::vector<int64_t> SingleSides(const AxisRequest& axis, int32_t cores, int64_t unit) {
  if (axis.single > 0) return {axis.single};
  unit = std::lcm(std::max<int64_t>(axis.base, 1), unit);
  if (axis.single_multiple > 0) unit = std::lcm(unit, axis.single_multiple);
  std::vector<int64_t> sides;
  for (int32_t parts = 1; parts <= (axis.divisible ? cores : 1); ++parts) {
    const int64_t side =
        std::min<int64_t>(RoundUp(CeilDiv<int64_t>(axis.extent, parts), unit), axis.extent);
    if (sides.empty() || side != sides.back()) sides.push_back(side);
  }
  std::erase_if(sides,
                [&](int64_t side) { return !Admits(side, axis.least_single, axis.most_single); });
  return sides;
}

// A core's side of an operand, by what it costs to load.
double Weighted(const Fractals& operand, const AxisRequest& axis, int64_t side) {
  const bool cuts_long_rows = operand.k_major && side > kLargestBase && side < axis.extent;
  const bool off_line = cuts_long_rows && side * operand.bits % kLineBits != 0;
  return static_cast<double>(side) * (off_line ? kOffLineFactor : 1);
}

struct Candidate {
  gemm::Shape single;
  gemm::Shape base;
  double cycles;
};

class Search {
 public:
  explicit Search(const TilingRequest& request) : request_(request) {}

  std::optional<Candidate> Best() {
    const TilingRequest& r = request_;
    // A tie goes to the cut along M, unless the caller fixed the base block. Kernels that work out
    // their offsets along one axis only rely on that.
    std::vector<int64_t> m_sides = SingleSides(r.m, r.cores, r.a.x_unit());
    if (r.m.base < 1 && r.n.base < 1) std::ranges::reverse(m_sides);
    for (const int64_t m : m_sides) {
      for (const int64_t n : SingleSides(r.n, r.cores, NUnit())) {
        for (const int64_t k : SingleSides(r.k, r.cores, KUnit())) Consider(m, n, k);
      }
    }
    return best_;
  }

  bool found_a_split() const { return found_a_split_; }

 private:
  int64_t NUnit() const {
    return std::max<int64_t>(request_.b.x_unit(), isa::kBlockBytes / request_.c_bytes);
  }
  int64_t KUnit() const {
    const uint32_t of_b = request_.b.k_unit() * (request_.sparse ? 2 : 1);
    return std::max({request_.a.k_unit(), of_b, uint32_t{isa::kFractalRows}});
  }

  void Consider(int64_t m, int64_t n, int64_t k) {
    const TilingRequest& r = request_;
    const auto parts = [](const AxisRequest& axis, int64_t side) {
      return CeilDiv<int64_t>(axis.extent, side);
    };
    // With both sides given, the kernel may be going round its parts several times.
    const bool is_given = r.m.single > 0 && r.n.single > 0;
    if (!is_given && parts(r.m, m) * parts(r.n, n) * parts(r.k, k) > r.cores) return;
    if (k < r.k.extent && r.k.single < 1 && (k < kLeastSplitK || is_given)) return;
    found_a_split_ = true;
    const bool even = r.m.extent % m == 0 && r.n.extent % n == 0 && r.k.extent % k == 0;

    for (const int64_t base_n : BaseSides(r.n, n, NUnit())) {
      for (const int64_t base_m : BaseSides(r.m, m, r.a.x_unit())) {
        const int64_t base_k = BaseDepth(base_m, base_n, k);
        if (base_k == 0) continue;
        const auto rows = static_cast<double>(CeilDiv(m, base_m));
        const auto cols = static_cast<double>(CeilDiv(n, base_n));
        const double terms = static_cast<double>(k) * r.a.bits;
        const double loaded = Weighted(r.a, r.m, m) * cols + Weighted(r.b, r.n, n) * rows;
        double cycles = static_cast<double>(m * n) * terms / kProductBitsPerCycle +
                        loaded * terms / kLoadBitsPerCycle + rows * cols * kTileCycles;
        if (!even) cycles += std::min(cycles * kUnevenShare, kMostUnevenCycles);
        if (best_ && cycles >= best_->cycles) continue;
        const auto shape = [](int64_t a, int64_t b, int64_t c) {
          return gemm::Shape{static_cast<uint32_t>(a), static_cast<uint32_t>(b),
                             static_cast<uint32_t>(c)};
        };
        best_ = {shape(m, n, k), shape(base_m, base_n, base_k), cycles};
      }
    }
  }

  // The deepest block of which L0A and L0B hold two, or else one. Zero if the block cannot be.
  int64_t BaseDepth(int64_t m, int64_t n, int64_t single_k) const {
    const TilingRequest& r = request_;
    const int64_t padded = RoundUp(m, r.a.x_unit()) * RoundUp(n, r.b.x_unit());
    if (padded * kSumBytes > r.l0c || (r.bias_bytes != 0 && n * kSumBytes > r.bias_table)) return 0;
    // A kernel that takes tiles in UB needs room for what it makes of them too.
    const bool is_given = r.m.base > 0 && r.n.base > 0;
    if (!r.c_in_gm && !is_given && 2 * m * n * r.c_bytes > r.ub) return 0;
    const auto fits = [&](int64_t k, int64_t copies) {
      const auto a = static_cast<int64_t>(r.a.Bytes(m, k));
      const auto b = static_cast<int64_t>(r.b.Bytes(n, k));
      return copies * a <= r.l0a && copies * b <= r.l0b &&
             copies * (a + b) + ColumnBytes(n, r.bias_bytes, r.with_words) <= r.l1;
    };
    if (r.k.base > 0) return fits(r.k.base, 1) ? r.k.base : 0;
    for (const int64_t copies : {2, 1}) {
      const int64_t whole = RoundUp(single_k, KUnit());
      for (int64_t k = kDeepestBase; k >= KUnit(); k /= 2) {
        const int64_t depth = std::min(k, whole);
        if (fits(depth, copies) && Admits(depth, r.k.least_base, r.k.most_base)) return depth;
      }
    }
    return 0;
  }

  const TilingRequest& request_;
  std::optional<Candidate> best_;
  bool found_a_split_ = false;
};

}  // namespace

const char* SearchTiling(const TilingRequest& request, TCubeTiling& tiling) {
  const TilingRequest& r = request;
  if (r.m.extent < 1 || r.n.extent < 1 || r.k.extent < 1) {
    return "SetShape or SetOrgShape must give a positive M, N and K";
  }
  for (const AxisRequest* axis : {&r.m, &r.n, &r.k}) {
    const uint32_t unit = axis == &r.k ? r.a.c0() : isa::kFractalRows;
    if (axis->base > 0 && (axis->base % unit != 0 || axis->base > kLongestMmadSide)) {
      return "SetFixSplit takes multiples of 16 (for baseK, of 32 bytes) below 4096";
    }
  }
  Search search(request);
  const std::optional<Candidate> best = search.Best();
  if (!best) {
    return search.found_a_split()
               ? "no allowed base block fits L0A, L0B, L0C, L1, UB and the bias table"
               : "no allowed single-core shape covers the product with the cores of SetDim";
  }
  TCubeTiling& t = tiling;
  t.singleCoreM = static_cast<int32_t>(best->single.m);
  t.singleCoreN = static_cast<int32_t>(best->single.n);
  t.singleCoreK = static_cast<int32_t>(best->single.k);
  t.baseM = static_cast<int32_t>(best->base.m);
  t.baseN = static_cast<int32_t>(best->base.n);
  t.baseK = static_cast<int32_t>(best->base.k);
  const int64_t parts = CeilDiv<int64_t>(r.m.extent, t.singleCoreM) *
                        CeilDiv<int64_t>(r.n.extent, t.singleCoreN) *
                        CeilDiv<int64_t>(r.k.extent, t.singleCoreK);
  t.usedCoreNum = static_cast<int32_t>(std::min<int64_t>(parts, r.cores));
  t.iterateOrder = r.n_first;

  const auto a_block = static_cast<int64_t>(r.a.Bytes(t.baseM, t.baseK));
  const auto b_block = static_cast<int64_t>(r.b.Bytes(t.baseN, t.baseK));
  const int64_t c_block = int64_t{t.baseM} * t.baseN * kSumBytes;
  t.dbL0A = 2 * a_block <= r.l0a ? 2 : 1;
  t.dbL0B = 2 * b_block <= r.l0b ? 2 : 1;
  t.dbL0C = 2 * c_block <= r.l0c ? 2 : 1;

  const int64_t columns = ColumnBytes(t.baseN, r.bias_bytes, r.with_words);
  L1Demand demand{r.a_in_l1 ? 0 : r.a.Bytes(t.baseM, t.baseK),
                  r.b_in_l1 ? 0 : r.b.Bytes(t.baseN, t.baseK), r.l1 - columns, !r.c_in_gm};
  // Each of the two vector cores keeps its own matrices in TSCM.
  if (r.a_in_l1) demand.bytes -= static_cast<int64_t>(2 * r.a.Bytes(t.singleCoreM, t.singleCoreK));
  if (r.b_in_l1) demand.bytes -= static_cast<int64_t>(2 * r.b.Bytes(t.singleCoreN, t.singleCoreK));
  if (!PlanL1(t, demand)) return "L1 has no room for the base blocks beside the matrices in TSCM";
  t.shareL1Size =
      static_cast<int32_t>(t.depthA1 * demand.a_block + t.depthB1 * demand.b_block + columns);
  t.shareL0CSize = static_cast<int32_t>(t.dbL0C * c_block);
  return nullptr;
}

}  // namespace aicsim::mm
