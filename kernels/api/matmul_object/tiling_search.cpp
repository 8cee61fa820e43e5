#include "kernels/api/matmul_object/tiling_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <vector>

#include "kernels/api/matmul_object/chores.h"
#include "models/timing/cost_laws.h"
#include "models/timing/product_loads.h"

namespace aicsim::mm {
namespace {

constexpr int64_t kLargestBase = 256;
constexpr int64_t kSumBytes = 4;
constexpr int64_t kLongestMmadSide = 4095;
constexpr int64_t kDeepestBase = 2048;
constexpr uint32_t kBlocksPerCopy = 4;  // Along K, as L1Planner often gives.

// Pipes wait for each other, so this share of what the busiest one could hide still shows.
constexpr double kUnhiddenShare = 0.25;
// Many kernels call no SetTail, so an uneven cut must be clearly faster to be chosen.
constexpr double kUnevenShare = 0.7;
constexpr double kMostUnevenCycles = 10000;
constexpr double kTie = 1e-9;  // Sums of the same terms differ by their rounding.
constexpr int64_t kLeastSplitK = 256;

bool Admits(int64_t value, int32_t least, int32_t most) {
  return value >= least && (most < 1 || value <= most);
}

std::vector<int64_t> BaseSides(const AxisRequest& axis, int64_t single, int64_t unit,
                               int64_t largest = kLargestBase) {
  if (axis.base > 0) return {axis.base};
  const int64_t whole = RoundUp(single, unit);
  std::vector<int64_t> sides;
  if (whole <= largest) sides.push_back(whole);
  for (int64_t side = largest; side >= unit; side /= 2) {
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

// The types of one width take the same time.
isa::ElementType TypeOf(const Fractals& operand) {
  using enum isa::ElementType;
  if (operand.scaled) return operand.bits == 4 ? kF4E2M1 : kF8E4M3;
  return operand.bits == 4 ? kI4 : operand.bits == 8 ? kI8 : operand.bits == 16 ? kF16 : kF32;
}

// An offset along the axis that is aligned as the least aligned tile is.
uint64_t WorstStart(const AxisRequest& axis, uint32_t single, uint32_t base) {
  if (single >= static_cast<uint32_t>(axis.extent)) return base < single ? base : 0;
  return base < single ? std::gcd(single, base) : single;
}

struct Candidate {
  gemm::Shape single;
  gemm::Shape base;
  double cycles = 0;
};

class Search {
 public:
  Search(const TilingRequest& request, const models::Platform& platform)
      : request_(request), platform_(platform) {}

  std::optional<Candidate> Best() {
    if (IsTiny()) ConsiderCuts(1);
    if (!best_) ConsiderCuts(request_.cores);
    return best_;
  }

  bool found_a_split() const { return found_a_split_; }

 private:
  // The vendor's search leaves such a C whole, and kernels whose offsets are wrong rely on that.
  bool IsTiny() const {
    const TilingRequest& r = request_;
    const auto fractals = [](const AxisRequest& axis) {
      return CeilDiv<int64_t>(axis.extent, isa::kFractalRows);
    };
    const auto room = static_cast<uint64_t>(r.l0a);
    return r.shape_is_given && fractals(r.m) * fractals(r.n) <= r.cores &&
           r.a.Bytes(r.m.extent, r.k.extent) <= room && r.b.Bytes(r.n.extent, r.k.extent) <= room;
  }

  // Into at most `parts` along each of M and N.
  void ConsiderCuts(int32_t parts) {
    const TilingRequest& r = request_;
    // A tie goes to the cut along M, unless the caller fixed the base block. Kernels that work out
    // their offsets along one axis only rely on that.
    std::vector<int64_t> m_sides = SingleSides(r.m, parts, r.a.x_unit());
    if (r.m.base < 1 && r.n.base < 1) std::ranges::reverse(m_sides);
    for (const int64_t m : m_sides) {
      for (const int64_t n : SingleSides(r.n, parts, NUnit())) {
        for (const int64_t k : SingleSides(r.k, r.cores, KUnit())) Consider(m, n, k);
      }
    }
  }

  // Where L0C holds no largest square, the vendor's blocks lie flat, unless A is transposed.
  int64_t LargestBaseM() const {
    constexpr int64_t kHalf = kLargestBase / 2;
    const bool may_stand = request_.l0c >= kLargestBase * kLargestBase * kSumBytes ||
                           request_.a.k_major || request_.m.least_base > kHalf;
    return may_stand ? kLargestBase : kHalf;
  }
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
      for (const int64_t base_m : BaseSides(r.m, m, r.a.x_unit(), LargestBaseM())) {
        const int64_t base_k = BaseDepth(base_m, base_n, k);
        if (base_k == 0) continue;
        const auto shape = [](int64_t a, int64_t b, int64_t c) {
          return gemm::Shape{static_cast<uint32_t>(a), static_cast<uint32_t>(b),
                             static_cast<uint32_t>(c)};
        };
        Candidate candidate{shape(m, n, k), shape(base_m, base_n, base_k)};
        const double cycles = CoreCycles(candidate);
        candidate.cycles = cycles + (even ? 0 : std::min(cycles * kUnevenShare, kMostUnevenCycles));
        if (!best_ || candidate.cycles < best_->cycles * (1 - kTie)) best_ = candidate;
      }
    }
  }

  // Tiles count one by one, whatever L1 could keep between them, so that cuts into the same tiles
  // tie.
  double CoreCycles(const Candidate& candidate) const {
    const auto pieces = [](uint32_t single, uint32_t base) {
      return std::array{std::pair{base, single / base}, std::pair{single % base, 1U}};
    };
    double cycles = 0;
    for (const auto& [m, down] : pieces(candidate.single.m, candidate.base.m)) {
      for (const auto& [n, across] : pieces(candidate.single.n, candidate.base.n)) {
        if (m == 0 || n == 0 || down == 0 || across == 0) continue;
        cycles += static_cast<double>(down) * across * TileCycles(candidate, m, n);
      }
    }
    return cycles;
  }

  double TileCycles(const Candidate& candidate, uint32_t m, uint32_t n) const {
    const TilingRequest& r = request_;
    const gemm::Shape& single = candidate.single;
    const gemm::Shape& base = candidate.base;
    const isa::ElementType type = TypeOf(r.a);
    const uint32_t l1_k = base.k * kBlocksPerCopy;
    const uint64_t m_start = WorstStart(r.m, single.m, base.m);
    const uint64_t n_start = WorstStart(r.n, single.n, base.n);
    const auto load = [&](const Fractals& operand, const AxisRequest& axis, uint32_t x,
                          uint64_t start) {
      const models::TilePlace place =
          operand.k_major ? models::TilePlace{Bytes(type, start), Bytes(type, axis.extent)}
                          : models::TilePlace{0, Bytes(type, r.k.extent)};
      return OperandLoad(platform_, type, {x, single.k, l1_k, operand.k_major, place});
    };
    models::PipeLoads loads =
        ProductLoads(platform_, type, {m, n, single.k}, {base.m, base.n, base.k});
    if (!r.a_in_l1) loads.mte2 += load(r.a, r.m, m, m_start);
    if (!r.b_in_l1) loads.mte2 += load(r.b, r.n, n, n_start);
    loads.fixpipe = ResultLoad(platform_, r.c_bytes, m, n,
                               {n_start * r.c_bytes, uint64_t{r.c_bytes} * r.n.extent});
    const auto cost = [&](Chore chore) {
      return ScalarCost(platform_.scalar, OperationsOf(chore));
    };
    const double scalar = cost(Chore::kTile) + cost(Chore::kChunking) + cost(Chore::kStore) +
                          (cost(Chore::kStep) + cost(Chore::kLookUp)) * CeilDiv(single.k, base.k);
    const double busiest = std::max({loads.mte2, loads.mte1, loads.cube, loads.fixpipe, scalar});
    const double all = loads.mte2 + loads.mte1 + loads.cube + loads.fixpipe + scalar;
    return std::lerp(busiest, all, kUnhiddenShare);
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
      const auto scales = static_cast<int64_t>(r.a.ScaleBytes(m, k) + r.b.ScaleBytes(n, k));
      return copies * a <= r.l0a && copies * b <= r.l0b &&
             copies * (a + b + scales) + ColumnBytes(n, r.bias_bytes, r.with_words) <= r.l1;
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
  const models::Platform& platform_;
  std::optional<Candidate> best_;
  bool found_a_split_ = false;
};

}  // namespace

const char* SearchTiling(const TilingRequest& request, const models::Platform& platform,
                         TCubeTiling& tiling) {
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
  if (r.a.scaled && r.k.base > 0 && r.k.base % r.a.k_unit() != 0) {
    return "MxMatmul needs a baseK that is a multiple of 64";
  }
  Search search(request, platform);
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

  const auto a_block = static_cast<int64_t>(r.a.Bytes(t.baseM, t.baseK));
  const auto b_block = static_cast<int64_t>(r.b.Bytes(t.baseN, t.baseK));
  const int64_t c_block = int64_t{t.baseM} * t.baseN * kSumBytes;
  t.dbL0A = 2 * a_block <= r.l0a ? 2 : 1;
  t.dbL0B = 2 * b_block <= r.l0b ? 2 : 1;
  t.dbL0C = 1;  // As the vendor's search leaves it, also where two would fit.

  const int64_t columns = ColumnBytes(t.baseN, r.bias_bytes, r.with_words);
  L1Demand demand{r.a.FedBytes(t.baseM, t.baseK, r.a_in_l1, r.a_scales_in_l1),
                  r.b.FedBytes(t.baseN, t.baseK, r.b_in_l1, r.b_scales_in_l1),
                  r.l1 - columns,
                  !r.c_in_gm,
                  r.a,
                  r.b};
  // Each of the two vector cores keeps its own matrices in TSCM.
  if (r.a_in_l1) demand.bytes -= static_cast<int64_t>(2 * r.a.Bytes(t.singleCoreM, t.singleCoreK));
  if (r.b_in_l1) demand.bytes -= static_cast<int64_t>(2 * r.b.Bytes(t.singleCoreN, t.singleCoreK));
  if (r.a_scales_in_l1)
    demand.bytes -= static_cast<int64_t>(2 * r.a.ScaleBytes(t.singleCoreM, t.singleCoreK));
  if (r.b_scales_in_l1)
    demand.bytes -= static_cast<int64_t>(2 * r.b.ScaleBytes(t.singleCoreN, t.singleCoreK));
  // The vendor's search takes a short cut for a whole product on several cores.
  L1Planner planner(t, demand);
  if (r.cores > 1 && !r.shape_is_given && !r.k.divisible ? !planner.Evenly() : !planner.ByNeed()) {
    return "L1 has no room for the base blocks beside the matrices in TSCM";
  }
  t.iterateOrder = r.n_first.value_or(r.c_in_gm && FavoursNFirst(t));
  t.shareL1Size =
      static_cast<int32_t>(t.depthA1 * demand.a_block + t.depthB1 * demand.b_block + columns);
  t.shareL0CSize = static_cast<int32_t>(t.dbL0C * c_block);
  return nullptr;
}

}  // namespace aicsim::mm
