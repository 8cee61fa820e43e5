#include "models/timing/cost_laws.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "isa/arithmetic.h"

namespace aicsim::models {
namespace {

using isa::ElementType;
using isa::Index;
using isa::Memory;

const OnChipPath& PathOf(const OnChipPaths& paths, const isa::TransferWork& work) {
  if (work.form == isa::TransferForm::kFill) return paths.fill;
  switch (work.to) {
    case Memory::kL0a:
      return paths.l1_to_l0a;
    case Memory::kL0b:
      return paths.l1_to_l0b;
    case Memory::kL0aMx:
    case Memory::kL0bMx:
      return paths.l1_to_mx;
    case Memory::kBt:
      return paths.l1_to_bt;
    case Memory::kFb:
      return paths.l1_to_fb;
    case Memory::kL1:
      return work.from == Memory::kL0c ? paths.l0c_to_l1 : paths.ub_to_l1;
    case Memory::kUb:
      if (work.from == Memory::kUb) return paths.ub_to_ub;
      return work.from == Memory::kL0c ? paths.l0c_to_ub : paths.l1_to_ub;
    default:
      throw std::logic_error(
          fmt::format("no cost law from {} to {}", ManualName(work.from), ManualName(work.to)));
  }
}

double CubeDepth(const CubeTiming& cube, ElementType type, bool hf32) {
  if (IsNarrowFloat(type)) return Bits(type) == 8 ? cube.f8_depth : cube.f4_depth;
  switch (type) {
    case ElementType::kF16:
    case ElementType::kBf16:
      return cube.f16_depth;
    case ElementType::kI8:
    case ElementType::kU8:
      return cube.i8_depth;
    case ElementType::kI4:
      return cube.i4_depth;
    case ElementType::kF32:
      return hf32 ? cube.hf32_depth : cube.f32_depth;
    default:
      return 0;
  }
}

}  // namespace

Cost TransferCost(const Platform& platform, const isa::TransferWork& work, int copies) {
  const OnChipPaths& paths = platform.on_chip;
  const OnChipPath& path = PathOf(paths, work);
  Cycles moving = static_cast<double>(work.target_bytes) / path.bytes_per_cycle;
  if (work.from == Memory::kL0c) {
    moving = std::max(moving / copies,
                      static_cast<double>(work.source_bytes) / paths.l0c_read_bytes_per_cycle);
  }
  Cost cost{.occupancy = moving + path.instruction_cycles, .latency = path.latency_cycles};
  if (work.form == isa::TransferForm::kImg2Col) {
    cost.occupancy += static_cast<double>(work.source_bytes - work.target_bytes) /
                      static_cast<double>(paths.l1_bank_groups * isa::kBlockBytes);
    cost.latency += paths.img2col_latency_cycles;
  }
  return cost;
}

Cost CubeCost(const CubeTiming& cube, const isa::CubeWork& work, Cycles idle) {
  const uint32_t fractal_depth = isa::kBlockBytes * 8 / Bits(work.type);
  const uint32_t k = RoundUp(work.sparse ? CeilDiv(work.k, 2U) : work.k, fractal_depth);
  const double blocks = CeilDiv(work.m, isa::kFractalRows) * CeilDiv(work.n, isa::kFractalRows);
  const double starved = idle > 0 ? idle / std::max(idle, cube.sleep_after_cycles) : 0;
  return {.occupancy = blocks * k / CubeDepth(cube, work.type, work.hf32) +
                       cube.instruction_cycles + starved * cube.wake_cycles,
          .latency = cube.latency_cycles};
}

Cost VectorCost(const Platform& platform, const isa::VectorWork& work, const BankTime& banks) {
  const VectorTiming& vector = platform.vector;
  const VectorOpTiming& op = vector.ops[Index(work.op)];
  const Cycles arithmetic = Bits(work.type) <= 16 ? op.narrow_cycles : op.wide_cycles;
  // An operation that takes several repeats in a cycle reads them through both source ports.
  const double port_share = std::min(arithmetic, 1.0);
  const auto all_repeats = [&](Cycles feeding) {
    const Cycles repeat = std::max(arithmetic, feeding * port_share);
    const uint32_t merging = std::min(work.partial_writes, work.repeats);
    const Cycles merges = std::max(merging * repeat, work.partial_writes * banks.partial_write);
    return std::max(vector.least_cycles, (work.repeats - merging) * repeat + merges);
  };
  Cost cost{.occupancy = all_repeats(banks.actual), .latency = op.latency_cycles};
  cost.lost[Index(Penalty::kBankConflict)] =
      static_cast<float>(cost.occupancy - all_repeats(banks.best));
  // Such a unit needs no barriers, because each function drains before the next one starts.
  if (CapabilitiesOf(platform.arch()).vector.orders_itself && !work.fused)
    cost.occupancy += std::exchange(cost.latency, 0);
  return cost;
}

Cycles BlockStart(const Platform& platform, KernelType type, uint32_t block) {
  const LaunchTiming& launch = platform.launch;
  const int cubes = CoresPerBlock(type, isa::CoreKind::kCube);
  const int vectors = CoresPerBlock(type, isa::CoreKind::kVector);
  return platform.FromNanoseconds(launch.start_ns + launch.core_ns * block * (cubes + vectors));
}

Cycles BlockTurnaround(const Platform& platform) {
  return platform.FromNanoseconds(platform.launch.turnaround_ns);
}

Cycles LaunchTail(const Platform& platform, KernelType /*type*/, uint32_t /*concurrent_blocks*/) {
  return platform.FromNanoseconds(platform.launch.tail_ns);
}

double PeakCubeRate(const Platform& platform, ElementType type, bool hf32) {
  return isa::kFractalRows * isa::kFractalRows * CubeDepth(platform.cube, type, hf32);
}

double PeakHbmRate(const Platform& platform) {
  return platform.BytesPerCycle(platform.hbm.read_gb_per_s);
}

}  // namespace aicsim::models
