#include "kernels/gemm/host/constraints.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/cube/load_scales.h"

namespace aicsim::gemm {
namespace {

using isa::Memory;

// Ids 6 and 7 of each pair of pipes are reserved.
constexpr int64_t kUsableFlagIds = 6;
constexpr uint64_t kSumBytes = 4;

class Checker {
 public:
  Checker(const Problem& problem, const Options& options, const models::Platform& platform)
      : problem_(problem), options_(options), platform_(platform) {}

  std::vector<std::string> Run() {
    CheckTileShapes();
    CheckCapacities();
    CheckFlags();
    CheckCombinations();
    return std::move(violations_);
  }

 private:
  template <class... Args>
  void Require(bool holds, fmt::format_string<Args...> message, Args&&... args) {
    if (!holds) violations_.push_back(fmt::format(message, std::forward<Args>(args)...));
  }

  uint64_t Capacity(Memory memory) const { return platform_.memory_bytes[Index(memory)]; }

  void CheckTileShapes() {
    const Shape unit = TileUnit(problem_);
    // The widths of the instructions' fields: rows of ND2NZ, and 255 fractals of a load.
    const Shape most_l1{16384, 16384, 16384};
    const Shape most_l0{4064, 4064, 2032};
    const auto check = [&](const char* name, const Shape& tile, const Shape& most) {
      Require(tile.m % unit.m == 0 && tile.n % unit.n == 0 && tile.k % unit.k == 0,
              "{}={} is not made of whole fractals: with this type and these layouts its extents "
              "must be multiples of {}",
              name, ToString(tile), ToString(unit));
      Require(tile.m <= most.m && tile.n <= most.n && tile.k <= most.k,
              "{}={} is more than one instruction can move, which is {}", name, ToString(tile),
              ToString(most));
    };
    const Shape& l1 = options_.l1;
    const Shape& l0 = options_.l0;
    check("l1", l1, most_l1);
    check("l0", l0, most_l0);
    if (options_.tiling == Tiling::kSingleCoreSplitK) {
      Require(l0.m <= l1.m && l0.n <= l1.n, "m0 <= m1 and n0 <= n1 must hold, but l0={} and l1={}",
              ToString(l0), ToString(l1));
    } else {
      Require(l0.m == l1.m && l0.n == l1.n,
              "m0 = m1 and n0 = n1 must hold, as a tile of C stays in L0C, but l0={} and l1={}",
              ToString(l0), ToString(l1));
    }
    Require(l0.k <= l1.k, "k0 <= k1 must hold, but {} > {}", l0.k, l1.k);
  }

  void CheckCapacities() {
    const Shape& l1 = options_.l1;
    const Shape& l0 = options_.l0;
    const double size = Bits(problem_.input) / 8.0;
    const uint64_t a_slots = L1Slots(problem_, options_, Resident::kA);
    const uint64_t b_slots = L1Slots(problem_, options_, Resident::kB);
    const uint64_t bias = problem_.bias ? kMaxStages * kSumBytes * l1.n : 0;
    const uint64_t lines = l1.m * a_slots + l1.n * b_slots;
    const uint64_t scales = problem_.ScaleBytes(lines, l1.k);
    const uint64_t in_l1 = problem_.InputBytes(lines * l1.k) + scales + bias;
    const auto term = [](uint64_t bytes, const auto& text) {
      return bytes > 0 ? fmt::format(" + {}", text) : "";
    };
    Require(in_l1 <= Capacity(Memory::kL1),
            "the tiles do not fit L1: (m1*k1*{} + n1*k1*{})*size{} = ({}*{}*{} + {}*{}*{})*{}{} = "
            "{} > {} bytes",
            options_.resident == Resident::kA ? "resident_tiles" : "l1a_stages",
            options_.resident == Resident::kB ? "resident_tiles" : "l1b_stages",
            term(scales, "scales") + term(bias, "bias"), l1.m, l1.k, a_slots, l1.n, l1.k, b_slots,
            size, term(scales, scales) + term(bias, bias), in_l1, Capacity(Memory::kL1));

    const auto check = [&](Memory memory, const char* area, uint64_t rows, uint64_t cols,
                           uint64_t stages, double each) {
      const auto bytes = static_cast<uint64_t>(static_cast<double>(rows * cols * stages) * each);
      Require(bytes <= Capacity(memory),
              "the tile does not fit {}: {}*{}_stages*size = {}*{}*{}*{} = {} > {} bytes",
              ManualName(memory), area, Name(memory), rows, cols, stages, each, bytes,
              Capacity(memory));
    };
    check(Memory::kL0a, "m0*k0", l0.m, l0.k, options_.stages.l0a, size);
    check(Memory::kL0b, "n0*k0", l0.n, l0.k, options_.stages.l0b, size);
    check(Memory::kL0c, "m0*n0", l0.m, l0.n, options_.stages.l0c, kSumBytes);
    if (problem_.scaled) {
      const auto check_scales = [&](Memory memory, uint64_t lines, uint64_t stages) {
        const isa::Operand end = isa::ScalesOf(
            {.address = problem_.InputBytes(lines * l0.k * stages), .memory = memory});
        Require(end.address <= Capacity(end.memory), "the scales do not fit {}: {} > {} bytes",
                ManualName(end.memory), end.address, Capacity(end.memory));
      };
      check_scales(Memory::kL0a, l0.m, options_.stages.l0a);
      check_scales(Memory::kL0b, l0.n, options_.stages.l0b);
    }
    Require(!problem_.bias || l0.n * kSumBytes <= Capacity(Memory::kBt),
            "the bias does not fit BT: n0*size = {}*{} = {} > {} bytes", l0.n, kSumBytes,
            l0.n * kSumBytes, Capacity(Memory::kBt));
  }

  void CheckFlags() {
    const Stages& stages = options_.stages;
    const int64_t ids = std::min(kUsableFlagIds, platform_.sync.flag_ids);
    Require(stages.l1a + stages.l1b <= ids,
            "each stage needs a flag: l1a_stages + l1b_stages = {} + {} > {}", stages.l1a,
            stages.l1b, ids);
    Require(stages.l0a + stages.l0b <= ids,
            "each stage needs a flag: l0a_stages + l0b_stages = {} + {} > {}", stages.l0a,
            stages.l0b, ids);
    Require(options_.preload < StreamedStages(options_),
            "preload needs an L1 stage to spare: preload_stages < L1 stages, but {} >= {}",
            options_.preload, StreamedStages(options_));
    Require((options_.resident != Resident::kA || stages.l1a == 1) &&
                (options_.resident != Resident::kB || stages.l1b == 1),
            "a resident operand has one L1 stage, but l1a_stages={} and l1b_stages={}", stages.l1a,
            stages.l1b);
    Require(!options_.unit_flag || AllowsUnitFlag(problem_),
            "unit_flag needs Fixpipe to read all that Mmad writes, but transposing {} pads this m "
            "or n by further fractals",
            Name(problem_.input));
  }

  void CheckCombinations() {
    const Shape tiles = TileCounts(problem_, options_.l1);
    Require(options_.splitk == 1 || options_.tiling == Tiling::kMultiCoreSplitK,
            "splitk={} splits K over cores, which single_core_splitk does not", options_.splitk);
    Require(options_.splitk <= tiles.k,
            "each slice needs an L1 tile: splitk <= ceil(k/k1), but {} > ceil({}/{}) = {}",
            options_.splitk, problem_.shape.k, options_.l1.k, tiles.k);
    Require(!IsLocal(options_.write) || options_.tiling == Tiling::kCommon,
            "a local workspace holds finished tiles, so split-K needs write=direct, full_nd or "
            "full_nz");
    Require(options_.pad_b == Padding::kNone || problem_.b_order != Order::kZn,
            "pad_b rearranges an ND matrix, but b_layout is zN");
    Require(!options_.row_copy || options_.pad_a != Padding::kNz,
            "row_copy reads rows of an ND matrix, but pad_a is nz");
    if (!options_.reduced_scalar) return;
    const uint64_t tasks = uint64_t{tiles.m} * tiles.n;
    Require(tasks <= options_.blocks,
            "the small kernel does one tile per core: ceil(m/m1)*ceil(n/n1) = {}*{} = {} > {} "
            "blocks",
            tiles.m, tiles.n, tasks, options_.blocks);
    Require(tiles.k == 1, "the small kernel does not cut K: k <= k1 must hold, but {} > {}",
            problem_.shape.k, options_.l1.k);
    Require(options_.tiling == Tiling::kCommon && options_.resident == Resident::kNone,
            "the small kernel loads each operand once, so it takes neither split-K nor resident");
  }

  const Problem& problem_;
  const Options& options_;
  const models::Platform& platform_;
  std::vector<std::string> violations_;
};

}  // namespace

Shape TileUnit(const Problem& problem) {
  const uint32_t bits = Bits(problem.input);
  return {PaddedExtent(1, bits, problem.a_transposed()),
          PaddedExtent(1, bits, problem.b_transposed()),
          problem.scaled ? kTermsPerScalePair : PaddedExtent(1, bits, true)};
}

Shape TileCounts(const Problem& problem, const Shape& l1) {
  const Shape& shape = problem.shape;
  return {CeilDiv(shape.m, l1.m), CeilDiv(shape.n, l1.n), CeilDiv(shape.k, l1.k)};
}

uint32_t L1Slots(const Problem& problem, const Options& options, Resident operand) {
  if (options.resident != operand) {
    return operand == Resident::kA ? options.stages.l1a : options.stages.l1b;
  }
  if (options.tiling == Tiling::kSingleCoreSplitK) return 1;
  return CeilDiv(TileCounts(problem, options.l1).k, options.splitk);
}

uint32_t StreamedStages(const Options& options) {
  if (options.resident == Resident::kA) return options.stages.l1b;
  if (options.resident == Resident::kB) return options.stages.l1a;
  return std::min(options.stages.l1a, options.stages.l1b);
}

bool AllowsUnitFlag(const Problem& problem) {
  const Shape unit = TileUnit(problem);
  return RoundUp(problem.shape.m, kFractalRows) % unit.m == 0 &&
         RoundUp(problem.shape.n, kFractalRows) % unit.n == 0;
}

std::vector<std::string> Violations(const Problem& problem, const Options& options,
                                    const models::Platform& platform) {
  return Checker(problem, options, platform).Run();
}

std::string ToString(const Shape& shape) {
  return fmt::format("{}x{}x{}", shape.m, shape.n, shape.k);
}

}  // namespace aicsim::gemm
