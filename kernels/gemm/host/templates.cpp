#include "kernels/gemm/host/templates.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <vector>

#include "kernels/gemm/host/constraints.h"
#include "kernels/gemm/host/planner.h"

namespace aicsim::gemm {
namespace {

// A pitch is slow where it is not aligned, or too long for one ND2NZ copy.
bool IsSlowPitch(uint64_t pitch, const Problem& problem) {
  return problem.InputBytes(pitch) % kAlignedPitchBytes != 0 || pitch > 65535;
}

bool WantsPaddedA(const Problem& problem) {
  return IsSlowPitch(problem.a_transposed() ? problem.shape.m : problem.shape.k, problem);
}

bool WantsPaddedB(const Problem& problem) {
  return problem.b_order != Order::kZn && IsSlowPitch(LayoutOfB(problem).pitch, problem);
}

// 128x256x256 for 16-bit types, and as many bytes for the others. Turned on its side, the tile
// reads longer rows of a column-major A.
Shape UsualTile(const Problem& problem, bool may_turn) {
  const bool turn = may_turn && problem.a_order == Order::kCol &&
                    (problem.b_order == Order::kCol ||
                     (problem.b_order == Order::kRow && problem.shape.m > problem.shape.n));
  return {turn ? 256U : 128U, turn ? 128U : 256U, problem.InputsIn(512)};
}

// Enough slices to give idle cores work, while each stays deep enough to repay its reduction.
uint32_t UsualSplit(const Problem& problem, const Shape& l1, uint32_t cores) {
  const Shape counts = TileCounts(problem, l1);
  const uint64_t tiles = uint64_t{counts.m} * counts.n;
  const uint32_t k = problem.shape.k;
  const uint32_t most = std::clamp(std::bit_ceil(CeilDiv(k, 512U)), 2U, 16U);
  uint32_t split = std::clamp<uint64_t>(cores / tiles, 1, most);
  // A split that takes as many rounds as it has slices has not yet relieved the busiest core.
  while (tiles < cores && split < most && CeilDiv(tiles * split, cores) >= split) ++split;
  // Slices of a very long K keep the operands in L2.
  return std::min(std::max(split, k > 32768 ? 4U : k > 8192 ? 2U : 1U), counts.k);
}

// Everything but the tiles and what follows from them.
Options Preset(Template name, const Problem& problem, const Choices& choices,
               const models::Platform& platform) {
  using enum Template;
  const auto is = [&](auto... names) { return ((name == names) || ...); };
  const Shape& shape = problem.shape;
  const bool single_core = is(kSingleCoreSplitK);

  Options options;
  options.blocks = choices.blocks.value_or(platform.cube_cores);
  options.tiling = single_core                                          ? Tiling::kSingleCoreSplitK
                   : is(kSplitK, kPaddingSplitK) || choices.splitk > 1U ? Tiling::kMultiCoreSplitK
                                                                        : Tiling::kCommon;
  options.unit_flag = choices.unit_flag.value_or(!single_core && AllowsUnitFlag(problem));
  options.shuffle_k = choices.shuffle_k.value_or(is(kOptimized, kPreload));
  options.row_copy = choices.row_copy.value_or(false);
  options.reduced_scalar = choices.reduced_scalar.value_or(is(kSmall));
  const Resident longer = shape.m > shape.n ? Resident::kB : Resident::kA;
  options.resident = choices.resident.value_or(single_core      ? longer
                                               : is(kFullLoadA) ? Resident::kA
                                                                : Resident::kNone);

  const Padding padding = is(kPadding, kPaddingSplitK)        ? Padding::kNd
                          : is(kOptimized, kSingleCoreSplitK) ? Padding::kNz
                                                              : Padding::kNone;
  const bool pads_a = WantsPaddedA(problem) && !(options.row_copy && padding == Padding::kNz);
  options.pad_a = choices.pad_a.value_or(pads_a ? padding : Padding::kNone);
  options.pad_b = choices.pad_b.value_or(WantsPaddedB(problem) ? padding : Padding::kNone);

  Write write = Write::kDirect;
  if (single_core && problem.output != problem.accumulator()) write = Write::kFullNd;
  if (options.tiling == Tiling::kCommon && problem.epilogue == Epilogue::kGelu) {
    write = Write::kLocalNd;
  }
  options.write = choices.write.value_or(write);

  // A resident operand is shared by a whole row, or column, of tiles.
  Swizzle swizzle{3, is(kPadding, kOptimized, kPaddingSplitK) && shape.m <= shape.n};
  if (options.resident != Resident::kNone) swizzle = {1, options.resident == Resident::kB};
  options.swizzle = choices.swizzle.value_or(swizzle);

  const uint32_t l1_stages = choices.stages.value_or(
      std::max(options.reduced_scalar ? 1U : 2U, choices.preload.value_or(0) + 1));
  options.stages = {choices.l1a_stages.value_or(options.resident == Resident::kA ? 1 : l1_stages),
                    choices.l1b_stages.value_or(options.resident == Resident::kB ? 1 : l1_stages),
                    choices.l0a_stages.value_or(choices.stages.value_or(2)),
                    choices.l0b_stages.value_or(choices.stages.value_or(2)),
                    choices.l0c_stages.value_or(single_core ? 2 : 1)};
  options.preload =
      choices.preload.value_or(is(kOptimized, kPreload) && StreamedStages(options) > 1);
  return options;
}

Shape PreferredL1(Template name, const Problem& problem, const Options& options) {
  Shape tile = UsualTile(problem, name == Template::kOptimized || name == Template::kSplitK ||
                                      name == Template::kPaddingSplitK);
  const Shape unit = TileUnit(problem);
  if (options.tiling == Tiling::kSingleCoreSplitK) {
    tile.k *= 2;
    if (options.resident == Resident::kA) std::swap(tile.m, tile.n);
  } else if (options.resident == Resident::kA) {
    tile.m = std::min(tile.m, RoundUp(problem.shape.m, unit.m));
  } else if (options.resident == Resident::kB) {
    tile.n = std::min(tile.n, RoundUp(problem.shape.n, unit.n));
  }
  if (options.reduced_scalar) tile.k = std::clamp(RoundUp(problem.shape.k, unit.k), tile.k, 16384U);
  return tile;
}

// The preferred tile and all that halving its extents gives. Area counts for more than depth,
// because it alone decides how often the operands are read.
std::vector<Shape> SmallerTiles(const Shape& preferred, const Shape& unit) {
  const auto halvings = [](uint32_t extent, uint32_t least) {
    std::vector<uint32_t> extents{extent};
    while (extents.back() > least) extents.push_back(RoundUp(extents.back() / 2, least));
    return extents;
  };
  std::vector<Shape> tiles;
  for (const uint32_t m : halvings(preferred.m, unit.m)) {
    for (const uint32_t n : halvings(preferred.n, unit.n)) {
      for (const uint32_t k : halvings(preferred.k, unit.k)) tiles.push_back({m, n, k});
    }
  }
  std::ranges::sort(tiles, std::greater(), [](const Shape& tile) {
    return std::tuple(uint64_t{tile.m} * tile.n * tile.m * tile.n * tile.k, tile.m * tile.n,
                      tile.m);
  });
  return tiles;
}

Shape L1Around(const Shape& l0, const Shape& wanted, Tiling tiling) {
  const uint32_t k = RoundUp(wanted.k, l0.k);
  if (tiling != Tiling::kSingleCoreSplitK) return {l0.m, l0.n, k};
  return {RoundUp(wanted.m, l0.m), RoundUp(wanted.n, l0.n), k};
}

// The deepest power of two that L0A and L0B take.
Shape L0Within(const Problem& problem, const Options& options, const models::Platform& platform) {
  Shape l0 = options.l1;
  if (options.tiling == Tiling::kSingleCoreSplitK) {
    l0.m = std::min(l0.m, 128U);
    l0.n = std::min(l0.n, 128U);
  }
  const auto depth = [&](isa::Memory memory, uint64_t extent, uint64_t stages) {
    return 8 * platform.memory_bytes[Index(memory)] / (extent * stages * Bits(problem.input));
  };
  const uint64_t fitting = std::min({depth(isa::Memory::kL0a, l0.m, options.stages.l0a),
                                     depth(isa::Memory::kL0b, l0.n, options.stages.l0b), 1024UL});
  l0.k = std::min<uint64_t>(l0.k, std::max<uint64_t>(std::bit_floor(fitting), TileUnit(problem).k));
  return l0;
}

}  // namespace

Options ApplyTemplate(Template name, const Problem& problem, const Choices& choices,
                      const models::Platform& platform) {
  Options options = Preset(name, problem, choices, platform);
  const std::vector<Shape> tiles =
      choices.l1 ? std::vector{*choices.l1}
                 : SmallerTiles(PreferredL1(name, problem, options), TileUnit(problem));
  Options nearest;
  size_t fewest = SIZE_MAX;
  for (const Shape& tile : tiles) {
    options.l1 = choices.l0 && !choices.l1 ? L1Around(*choices.l0, tile, options.tiling) : tile;
    options.l0 = choices.l0.value_or(L0Within(problem, options, platform));
    options.splitk = choices.splitk.value_or(options.tiling == Tiling::kMultiCoreSplitK
                                                 ? UsualSplit(problem, options.l1, options.blocks)
                                                 : 1);
    const size_t broken = Violations(problem, options, platform).size();
    if (broken == 0) return options;
    if (broken < fewest) {
      nearest = options;
      fewest = broken;
    }
  }
  return nearest;
}

Selection SelectTemplate(const Problem& problem, const Choices& choices,
                         const models::Platform& platform) {
  const uint64_t cores = choices.blocks.value_or(platform.cube_cores);
  const uint32_t k = problem.shape.k;
  const auto tasks_of = [&](const Shape& l1) {
    const Shape counts = TileCounts(problem, l1);
    return uint64_t{counts.m} * counts.n;
  };
  const Options baseline = ApplyTemplate(Template::kBasic, problem, choices, platform);
  if (const uint64_t tasks = tasks_of(baseline.l1); tasks < cores && k <= baseline.l1.k &&
                                                    baseline.tiling == Tiling::kCommon &&
                                                    baseline.resident == Resident::kNone) {
    return {Template::kSmall, fmt::format("{} tiles < {} cores, and k = {} <= k1 = {}", tasks,
                                          cores, k, baseline.l1.k)};
  }

  const bool pads = WantsPaddedA(problem) || WantsPaddedB(problem);
  const char* pitches = pads ? "a pitch is not 512-byte aligned or is above 65535"
                             : "every pitch is 512-byte aligned";
  const Template split = pads ? Template::kPaddingSplitK : Template::kSplitK;
  const uint64_t tasks = tasks_of(ApplyTemplate(split, problem, choices, platform).l1);
  if (2 * tasks < cores && k > 5120) {
    return {split, fmt::format("{} tiles < half of {} cores, and k = {} > 5120; {}", tasks, cores,
                               k, pitches)};
  }
  if (tasks <= 2 && k > 1024) {
    return {split, fmt::format("{} tiles <= 2, and k = {} > 1024; {}", tasks, k, pitches)};
  }
  return {
      pads ? Template::kOptimized : Template::kPreload,
      fmt::format("{} tiles with k = {} suit neither small nor split-K; {}", tasks, k, pitches)};
}

}  // namespace aicsim::gemm
